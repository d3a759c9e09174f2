libportalstorm_a_SOURCES += src/fleet/operator/operator.c src/fleet/operator/operator.h
