libportalstorm_a_SOURCES += \
	src/client/character.c \
	src/client/client.c src/client/client.h \
	src/client/client_local.h \
	src/client/controls.h \
	src/client/entities.c \
	src/client/pings.c \
	src/client/portal_space.c \
	src/client/reports.c \
	src/client/requests.c \
	src/client/rules.c src/client/rules.h \
	src/client/stopwatch.c \
	src/client/streaming.c \
	src/client/updates.c \
	src/client/view.c

check_PROGRAMS += \
	tests/client/sight_test

libsupport_a_SOURCES += \
	tests/support/troupe.c tests/support/troupe.h
