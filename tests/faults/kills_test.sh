#!/usr/bin/env bash
# kill -9 and power cuts: a few of what "make faults" does a hundred times.
# shellcheck source=tests/faults/kills.sh
. "$SOURCE_DIR/tests/faults/kills.sh"

any_process_can_be_killed_at_any_moment() {
    RANDOM=1
    for victim in supervisor worker stand-in; do
        kill_at_random "$victim" 1000
    done
}

a_killed_supervisor_takes_its_children_along_even_if_they_are_stuck() {
    start_idlers --workers 2
    has_children 3
    pgrep --parent "$run" | xargs kill -STOP
    kill -KILL "$run"
    await_run
    expect_equal "$(shown_status) $(last clients.in_world)" 'interrupted 2'
}

has_committed_a_second() {
    [[ $(committed_seconds) == [1-9]* ]]
}

a_power_cut_loses_nothing_that_was_seen() {
    RANDOM=1
    begin_with_stored_runs
    preload=power_cut start_run "${IDLERS[@]}"
    await has_committed_a_second
    local seen
    seen=$(committed_seconds)
    kill -KILL "$run"
    await_run
    lose_unsynced_writes
    expect_survival interrupted "$seen"
}

a_power_cut_in_mid_write_leaves_whole_transactions() {
    RANDOM=1
    cut_power_at_writes 53
}

a_crash_is_not_taken_for_a_lack_of_memory() {
    begin_with_stored_runs
    start_run "${BUSY_WRITER[@]}"
    await has_committed_a_second
    kill -ABRT "$(pgrep --parent "$run")"
    await_run
    expect_text run.err 'worker 1 was ended by a signal (Aborted)'
}

# stop_child PGREP_FLAG: the stand-in is the oldest, and a worker the newest.
stop_child() {
    kill -STOP "$(pgrep "$1" --parent "$run")"
}

a_stopped_worker_holds_up_neither_an_interrupt_nor_the_end() {
    start_idlers
    stop_child --newest
    kill -TERM "$run"
    await nothing_runs
    await_run
    expect_equal "$status $(shown_status)" '3 interrupted'

    rm portalstorm.db*
    start_idlers --duration 6s
    stop_child --newest
    await nothing_runs
    await_run
    expect_equal "$status $(shown_status)" '3 failed'
    expect_text run.err 'worker 1 was stopped by a signal'
}

a_stopped_stand_in_does_not_keep_the_verdicts_from_being_stored() {
    start_idlers
    stop_child --oldest
    kill -TERM "$run"
    await grep -q 'interrupt again' run.err
    sleep 0.3 # or it would count as the same interrupt
    kill -TERM "$run"
    await nothing_runs
    await_run
    expect_equal "$status $(shown_status)" '3 interrupted'
    expect_sql "SELECT count(*) = 1 FROM verdicts WHERE name = 'server-alive'"
}

a_hang_up_logs_everybody_off() {
    start_idlers
    kill -HUP -- "-$run"
    await_run
    expect_equal "$status $(shown_status) $(outcomes logoff)" '3 interrupted 2|0'
}

run_tests any_process_can_be_killed_at_any_moment \
    a_killed_supervisor_takes_its_children_along_even_if_they_are_stuck \
    a_power_cut_loses_nothing_that_was_seen a_power_cut_in_mid_write_leaves_whole_transactions \
    a_crash_is_not_taken_for_a_lack_of_memory a_hang_up_logs_everybody_off \
    a_stopped_worker_holds_up_neither_an_interrupt_nor_the_end \
    a_stopped_stand_in_does_not_keep_the_verdicts_from_being_stored
