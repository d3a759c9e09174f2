libportalstorm_a_SOURCES += \
	src/client/character.c \
	src/client/client.c src/client/client.h \
	src/client/client_local.h \
	src/client/close_up.c \
	src/client/controls.h \
	src/client/entities.c \
	src/client/landblock_loss.c \
	src/client/login.c src/client/login.h \
	src/client/login_builds.c \
	src/client/login_character.c \
	src/client/login_data.c src/client/login_data.h \
	src/client/login_failure.c \
	src/client/login_local.h \
	src/client/login_retry.c src/client/login_retry.h \
	src/client/login_select.c \
	src/client/login_skips.c \
	src/client/observer.c \
	src/client/observer_items.c \
	src/client/observer_local.h \
	src/client/observer_sight.c \
	src/client/pings.c \
	src/client/portal_space.c \
	src/client/recount.c \
	src/client/refusals.c src/client/refusals.h \
	src/client/reports.c \
	src/client/request_rules.c \
	src/client/requests.c src/client/requests.h \
	src/client/rules.c src/client/rules.h \
	src/client/stopwatch.c \
	src/client/streaming.c \
	src/client/updates.c \
	src/client/view.c

check_PROGRAMS += \
	tests/client/answers_test \
	tests/client/hostile_server_test \
	tests/client/login_test \
	tests/client/observer_test \
	tests/client/player_ace_test \
	tests/client/player_test \
	tests/client/sight_test
