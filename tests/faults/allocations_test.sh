#!/usr/bin/env bash
# Running out of memory: a few of the allocations that "make faults" fails in turn.
# shellcheck source=tests/faults/allocations.sh
. "$SOURCE_DIR/tests/faults/allocations.sh"

a_run_says_so_or_is_unharmed() {
    sweep OWN 0 12007 "${SMALL_RUN[@]}"
    sweep OWN 1 6007 "${SMALL_RUN[@]}"
    sweep LIBRARY 0 31 "${SMALL_RUN[@]}"
}

no_password_comes_out_wrong() {
    PORTALSTORM_SECRET=word sweep LIBRARY 0 29 accounts list demo --console
}

run_tests a_run_says_so_or_is_unharmed no_password_comes_out_wrong
