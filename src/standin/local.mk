libportalstorm_a_SOURCES += \
	src/standin/account.c \
	src/standin/alarm_local.h \
	src/standin/approach.c \
	src/standin/avatar.c \
	src/standin/block.c \
	src/standin/broadcast.c \
	src/standin/character_select.c \
	src/standin/chat.c \
	src/standin/combat.c \
	src/standin/commands.c \
	src/standin/describe.c \
	src/standin/entity.c \
	src/standin/generator.c \
	src/standin/monster.c \
	src/standin/notices.c \
	src/standin/pack.c \
	src/standin/session.c \
	src/standin/sight.c \
	src/standin/standin.c src/standin/standin.h \
	src/standin/standin_local.h \
	src/standin/state_local.h \
	src/standin/statistics.c \
	src/standin/travel.c \
	src/standin/weenie_traits.c

check_PROGRAMS += tests/standin/standin_test
