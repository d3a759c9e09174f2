libportalstorm_a_SOURCES += \
	src/cli/command.c src/cli/command.h \
	src/cli/scenario_flags.c src/cli/scenario_flags.h

portalstorm_SOURCES += \
	src/cli/run.c \
	src/cli/serve.c
