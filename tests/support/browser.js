// Drives headless Chromium over its debugging pipe. It can reach nothing but loopback.
const {spawn} = require("child_process");

// Chromium has no sandbox as root, in a chroot or in most containers. The page is our own.
const FLAGS = ["--headless", "--disable-gpu", "--disable-quic", "--no-first-run",
    "--disable-background-networking", "--disable-component-update", "--disable-sync",
    "--host-resolver-rules=MAP * ~NOTFOUND, EXCLUDE 127.0.0.1", "--remote-debugging-pipe",
    `--user-data-dir=${process.cwd()}/profile`, "--no-sandbox"];

const sleep = (milliseconds) => new Promise((resolve) => setTimeout(resolve, milliseconds));

// The page's `problems` are its exceptions and console errors, and `requests` all that it asked for.
exports.open = async (url, width, height) => {
    const chromium = spawn("chromium", FLAGS, {stdio: ["ignore", "ignore", "inherit", "pipe", "pipe"]});
    process.on("exit", () => chromium.kill());
    const page = {problems: [], requests: []};
    const answers = [];
    let sessionId, unread = "";
    chromium.stdio[4].setEncoding("utf8").on("data", (data) => {
        const messages = (unread + data).split("\0");
        unread = messages.pop();
        for (const {id, result, error, method, params} of messages.map((text) => JSON.parse(text))) {
            if (id !== undefined) answers[id](result, error);
            if (method === "Network.requestWillBeSent") page.requests.push(params.request.url);
            if (["Runtime.exceptionThrown", "Log.entryAdded"].includes(method)) page.problems.push(params);
        }
    });
    page.send = (method, params) => new Promise((resolve, reject) => {
        const id = answers.push((result, error) => error ? reject(new Error(error.message)) : resolve(result)) - 1;
        chromium.stdio[3].write(`${JSON.stringify({id, method, params, sessionId})}\0`);
    });
    page.value = async (expression) =>
        (await page.send("Runtime.evaluate", {expression, returnByValue: true})).result.value;
    page.until = async (expression) => {
        for (let tries = 0; tries < 600; tries++, await sleep(100)) {
            const value = await page.value(expression);
            if (value) return value;
        }
        throw new Error(`never came true: ${expression}\n${await page.value("document.body.innerText")}`);
    };
    page.click = async (selector) => {
        const [x, y] = await page.until(`{
            const element = document.querySelector(${JSON.stringify(selector)});
            element.scrollIntoView({block: "center"});
            const box = element.getBoundingClientRect();
            [box.x + box.width / 2, box.y + box.height / 2]
        }`);
        for (const type of ["mousePressed", "mouseReleased"])
            await page.send("Input.dispatchMouseEvent", {type, x, y, button: "left", clickCount: 1});
    };
    page.resize = (width, height) =>
        page.send("Emulation.setDeviceMetricsOverride", {width, height, deviceScaleFactor: 1, mobile: false});
    page.close = () => new Promise((resolve) => chromium.on("exit", resolve).kill());

    const {targetId} = await page.send("Target.createTarget", {url: "about:blank"});
    ({sessionId} = await page.send("Target.attachToTarget", {targetId, flatten: true}));
    for (const domain of ["Runtime", "Log", "Network"]) await page.send(`${domain}.enable`);
    await page.resize(width, height);
    await page.send("Page.navigate", {url});
    return page;
};
