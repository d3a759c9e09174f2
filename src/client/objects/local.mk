libportalstorm_a_SOURCES += \
	src/client/objects/departure.c \
	src/client/objects/inventory.c \
	src/client/objects/liveness.c src/client/objects/liveness.h \
	src/client/objects/stamps.c \
	src/client/objects/table.c src/client/objects/table.h \
	src/client/objects/table_local.h

check_PROGRAMS += tests/client/objects/table_test
