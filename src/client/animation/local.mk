libportalstorm_a_SOURCES += \
	src/client/animation/ability.c src/client/animation/ability.h \
	src/client/animation/animator.c src/client/animation/animator.h \
	src/client/animation/sequence.c \
	src/client/animation/sequence.h \
	src/client/animation/sequencer.c \
	src/client/animation/sequencer.h \
	src/client/animation/steering.c src/client/animation/steering.h

check_PROGRAMS += tests/client/animation/animator_test
