libportalstorm_a_SOURCES += \
	src/bot/actions.c src/bot/actions.h \
	src/bot/bot.c src/bot/bot.h \
	src/bot/bot_local.h \
	src/bot/flow.c \
	src/bot/handling.c \
	src/bot/journeys.c \
	src/bot/moving.c \
	src/bot/program.h \
	src/bot/talking.c \
	src/bot/targets.c \
	src/bot/walker.c

SHELL_TESTS += tests/bot/targets_test.sh
