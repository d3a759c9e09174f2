libportalstorm_a_SOURCES += \
	src/fleet/guards.c src/fleet/guards.h \
	src/fleet/operator/dialogue.c \
	src/fleet/operator/monitor.c \
	src/fleet/operator/mover.c \
	src/fleet/operator/need.c src/fleet/operator/need.h \
	src/fleet/operator/operator.c src/fleet/operator/operator.h \
	src/fleet/operator/operator_local.h \
	src/fleet/operator/readings.c src/fleet/operator/readings.h \
	src/fleet/operator/replies.c src/fleet/operator/replies.h \
	src/fleet/guest/provision.c src/fleet/guest/provision.h \
	src/fleet/guest/survey.c src/fleet/guest/survey.h \
	src/fleet/guest/guest.c src/fleet/guest/guest.h

portalstorm_SOURCES += \
	src/cli/accounts.c \
	src/cli/check.c

check_PROGRAMS += \
	tests/fleet/operator_figures_test \
	tests/fleet/operator_guests_test

SHELL_TESTS += \
	tests/end-to-end/accounts_test.sh \
	tests/end-to-end/check_test.sh \
	tests/end-to-end/operator_ace_test.sh \
	tests/end-to-end/operator_test.sh
