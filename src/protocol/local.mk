libportalstorm_a_SOURCES += \
	src/protocol/login_messages.h \
	src/protocol/message.h src/protocol/messages.def \
	src/protocol/object_messages.h \
	src/protocol/player_messages.h \
	src/protocol/port.h \
	src/client/login.h \
	src/client/login_data.h
