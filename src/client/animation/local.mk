libportalstorm_a_SOURCES += \
	src/client/animation/ability.h \
	src/client/animation/animator.h \
	src/client/animation/steering.h
