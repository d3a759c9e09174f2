libportalstorm_a_SOURCES += \
	src/cli/command.c src/cli/command.h \
	src/cli/scenario_flags.c src/cli/scenario_flags.h

portalstorm_SOURCES += \
	src/cli/run.c \
	src/cli/serve.c

SHELL_TESTS += \
	tests/end-to-end/ace_test.sh \
	tests/end-to-end/bots_test.sh \
	tests/end-to-end/fleet_test.sh \
	tests/end-to-end/manual_test.sh \
	tests/end-to-end/refusals_test.sh \
	tests/end-to-end/search_test.sh \
	tests/end-to-end/soak_test.sh \
	tests/layers_test.sh

SHELL_BENCHES += \
	tests/bench/soak.sh
