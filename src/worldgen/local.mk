libportalstorm_a_SOURCES += \
	src/worldgen/bodies.c \
	src/worldgen/bodies_local.h \
	src/worldgen/bsp.c \
	src/worldgen/builder_local.h \
	src/worldgen/cast.c \
	src/worldgen/catalogue.c \
	src/worldgen/chargen.c \
	src/worldgen/check.c \
	src/worldgen/container.c \
	src/worldgen/container_local.h \
	src/worldgen/effects.c \
	src/worldgen/effects_local.h \
	src/worldgen/encode.c \
	src/worldgen/encode_local.h \
	src/worldgen/exact_local.h \
	src/worldgen/gestures.c \
	src/worldgen/gfxobj.c \
	src/worldgen/house.c \
	src/worldgen/interiors.c \
	src/worldgen/interiors_local.h \
	src/worldgen/materials.c \
	src/worldgen/materials_local.h \
	src/worldgen/mesh.c \
	src/worldgen/mesh_local.h \
	src/worldgen/patterns.c \
	src/worldgen/pictures_local.h \
	src/worldgen/pieces.c \
	src/worldgen/pieces_local.h \
	src/worldgen/places.c \
	src/worldgen/places_local.h \
	src/worldgen/plots.c \
	src/worldgen/props.c \
	src/worldgen/props_local.h \
	src/worldgen/records.c \
	src/worldgen/region.c \
	src/worldgen/rules.c \
	src/worldgen/rules_local.h \
	src/worldgen/save.c \
	src/worldgen/site.c \
	src/worldgen/site_local.h \
	src/worldgen/sql.c \
	src/worldgen/terrain.c \
	src/worldgen/terrain_local.h \
	src/worldgen/textures.c \
	src/worldgen/weenies.c \
	src/worldgen/world.c \
	src/worldgen/world.h

portalstorm_SOURCES += src/cli/world.c
dist_bin_SCRIPTS += scripts/portalstorm-lab
dist_man_MANS += man/portalstorm-lab.1

check_PROGRAMS += \
	tests/worldgen/ways_test \
	tests/worldgen/world_test
SHELL_TESTS += \
	tests/cli/world_test.sh \
	tests/scripts/lab_test.sh
