libportalstorm_a_SOURCES += \
	src/fleet/operator/dialogue.c \
	src/fleet/operator/monitor.c \
	src/fleet/operator/mover.c \
	src/fleet/operator/need.c src/fleet/operator/need.h \
	src/fleet/operator/operator.c src/fleet/operator/operator.h \
	src/fleet/operator/operator_local.h \
	src/fleet/operator/readings.c src/fleet/operator/readings.h \
	src/fleet/operator/replies.c src/fleet/operator/replies.h
