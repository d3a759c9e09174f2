// The shared cursor. The charts are drawn already; this reads values out of the table behind each.

/**
 * @typedef {object} Chart
 * @property {string} axis Charts on the same axis move together.
 * @property {number} low The axis's ends.
 * @property {number} high
 * @property {number[]} xs Where each row of the table is on the axis.
 * @property {HTMLTableRowElement[]} rows
 * @property {HTMLOutputElement[]} outputs One for each column.
 * @property {SVGElement} plot
 * @property {Element} cursor
 * @property {number} shown The row under the cursor, or -1.
 */

/**
 * @param {HTMLElement} figure
 * @returns {Chart}
 */
function readChart(figure) {
    const rows = [...figure.querySelectorAll("tr")].slice(1);
    return {
        axis: String(figure.dataset.axis),
        low: Number(figure.dataset.low),
        high: Number(figure.dataset.high),
        xs: rows.map((row) => Number(row.dataset.x)),
        rows,
        outputs: [...figure.querySelectorAll("output")],
        plot: /** @type {SVGElement} */ (figure.querySelector(".plot")),
        cursor: /** @type {Element} */ (figure.querySelector(".cursor")),
        shown: -1,
    };
}

/**
 * @param {Chart} chart
 * @param {number} x
 * @returns {number} The nearest row, or -1 if x is off the axis.
 */
function nearestRow(chart, x) {
    if (!(x >= chart.low && x <= chart.high)) {
        return -1;
    }
    const distances = chart.xs.map((other) => Math.abs(other - x));
    return distances.indexOf(Math.min(...distances));
}

/**
 * @param {Chart} chart
 * @param {number} row
 */
function show(chart, row) {
    chart.shown = row;
    chart.cursor.setAttribute("visibility", row < 0 ? "hidden" : "visible");
    chart.outputs.forEach((output, column) => {
        output.textContent = row < 0 ? "" : chart.rows[row].cells[column].textContent;
    });
    if (row >= 0) {
        const across = `${(100 * (chart.xs[row] - chart.low)) / (chart.high - chart.low)}%`;
        chart.cursor.setAttribute("x1", across);
        chart.cursor.setAttribute("x2", across);
    }
}

const charts = [...document.querySelectorAll("figure")]
    .filter((figure) => figure.classList.contains("chart"))
    .map(readChart);

/**
 * @param {Chart} source
 * @param {number} x NaN puts the cursor away.
 */
function moveCursor(source, x) {
    for (const chart of charts.filter((other) => other.axis === source.axis)) {
        show(chart, nearestRow(chart, x));
    }
}

for (const chart of charts) {
    const follow = (/** @type {PointerEvent} */ event) => {
        const box = chart.plot.getBoundingClientRect();
        const across = Math.min(Math.max((event.clientX - box.left) / box.width, 0), 1);
        moveCursor(chart, chart.low + across * (chart.high - chart.low));
    };
    chart.plot.addEventListener("pointerdown", follow);
    chart.plot.addEventListener("pointermove", follow);
    chart.plot.addEventListener("mouseleave", () => moveCursor(chart, NaN));
    chart.plot.addEventListener("keydown", (event) => {
        const step = Number(event.key === "ArrowRight") - Number(event.key === "ArrowLeft");
        if (step !== 0) {
            event.preventDefault();
            const row = Math.min(Math.max(chart.shown + step, 0), chart.xs.length - 1);
            moveCursor(chart, chart.xs[row]);
        }
    });
}
