libportalstorm_a_SOURCES += \
	src/client/physics/body.c \
	src/client/physics/body_local.h \
	src/client/physics/bsp.c \
	src/client/physics/bsp_local.h \
	src/client/physics/clock.c \
	src/client/physics/collide_cell.c \
	src/client/physics/collide_mesh.c \
	src/client/physics/collide_round.c \
	src/client/physics/commit.c \
	src/client/physics/correction.c \
	src/client/physics/correction_local.h \
	src/client/physics/engine_local.h \
	src/client/physics/events.c \
	src/client/physics/graph.c \
	src/client/physics/graph_local.h \
	src/client/physics/input.c \
	src/client/physics/insert.c \
	src/client/physics/orders.c \
	src/client/physics/physics.c src/client/physics/physics.h \
	src/client/physics/placement.c \
	src/client/physics/player.c \
	src/client/physics/presence.c \
	src/client/physics/quantum.c \
	src/client/physics/queries.c \
	src/client/physics/scratch.c \
	src/client/physics/scratch_local.h \
	src/client/physics/sweep.c \
	src/client/physics/touches.c \
	src/client/physics/transition_local.h

check_PROGRAMS += \
	tests/client/physics/engine_test \
	tests/client/physics/oracle_test \
	tests/client/physics/scratch_test \
	tests/client/physics/server_test \
	tests/client/physics/traffic_test \
	tests/client/physics/world_test

tests_client_physics_scratch_test_LDFLAGS = -pthread -Wl,--wrap=malloc,--wrap=calloc,--wrap=realloc
EXTRA_DIST += tests/client/physics/ace_sweeps.txt

libsupport_a_SOURCES += tests/support/find_ground.c tests/support/find_ground.h
