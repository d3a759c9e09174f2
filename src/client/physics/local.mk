libportalstorm_a_SOURCES += \
	src/assets/collision.h \
	src/assets/collision_block.c src/assets/collision_block.h \
	src/assets/collision_cells.c \
	src/assets/collision_mesh.c \
	src/assets/collision_shape.c src/assets/collision_shape.h \
	src/client/physics/physics.h
