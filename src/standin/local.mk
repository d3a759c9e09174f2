libportalstorm_a_SOURCES += src/standin/standin.h
