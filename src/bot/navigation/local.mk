libportalstorm_a_SOURCES += src/bot/navigation/navigator.h
