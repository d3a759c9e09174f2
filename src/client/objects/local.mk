libportalstorm_a_SOURCES += src/client/objects/liveness.h src/client/objects/table.h
