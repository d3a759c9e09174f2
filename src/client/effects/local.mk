libportalstorm_a_SOURCES += src/client/effects/effects.h
