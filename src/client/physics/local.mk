libportalstorm_a_SOURCES += \
	src/assets/collision.h \
	src/client/physics/physics.h
