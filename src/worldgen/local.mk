libportalstorm_a_SOURCES += src/worldgen/world.h
