libportalstorm_a_SOURCES += \
	src/assets/audit.c src/assets/audit.h \
	src/assets/bounds.h \
	src/assets/cache.c src/assets/cache.h \
	src/assets/cache_local.h \
	src/assets/collision.h \
	src/assets/collision_block.c src/assets/collision_block.h \
	src/assets/collision_cells.c \
	src/assets/collision_mesh.c \
	src/assets/collision_shape.c src/assets/collision_shape.h \
	src/assets/effects.c src/assets/effects.h \
	src/assets/ground_mesh.c \
	src/assets/interior.c \
	src/assets/landblock.c src/assets/landblock.h \
	src/assets/landblock_local.h \
	src/assets/material.c src/assets/material.h \
	src/assets/mesh.c src/assets/mesh.h \
	src/assets/mesh_builder.c \
	src/assets/mesh_local.h \
	src/assets/model.c src/assets/model.h \
	src/assets/motion.c src/assets/motion.h \
	src/assets/scenery.c \
	src/assets/terrain.c src/assets/terrain.h

check_PROGRAMS += tests/assets/audit_test tests/assets/cache_test
