libportalstorm_a_SOURCES += src/cli/command.c src/cli/command.h
