libportalstorm_a_SOURCES += \
	src/bot/navigation/navigator.c src/bot/navigation/navigator.h \
	src/bot/navigation/scout.c \
	src/bot/navigation/scout_local.h \
	src/bot/navigation/search.c \
	src/bot/navigation/search_local.h \
	src/bot/navigation/smoother.c \
	src/bot/navigation/smoother_local.h

check_PROGRAMS += \
	tests/bot/navigation/navigator_test \
	tests/bot/navigation/world_test
