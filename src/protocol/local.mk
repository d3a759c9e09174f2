libportalstorm_a_SOURCES += \
	src/protocol/character_layouts.c \
	src/protocol/codec.c \
	src/protocol/codec_local.h \
	src/protocol/fields.h \
	src/protocol/inbox.c src/protocol/inbox.h \
	src/protocol/keys.c src/protocol/keys.h \
	src/protocol/link.c src/protocol/link.h \
	src/protocol/link_client.c \
	src/protocol/link_local.h \
	src/protocol/link_server.c \
	src/protocol/login_layouts.c \
	src/protocol/login_messages.h \
	src/protocol/login_request.c src/protocol/login_request.h \
	src/protocol/magic_layouts.c src/protocol/magic_messages.h \
	src/protocol/message.c src/protocol/message.h \
	src/protocol/messages.def \
	src/protocol/motion_layouts.c \
	src/protocol/object_layouts.c \
	src/protocol/object_messages.h \
	src/protocol/outbox.c src/protocol/outbox.h \
	src/protocol/packet.c src/protocol/packet.h \
	src/protocol/play_layouts.c \
	src/protocol/player_messages.h \
	src/protocol/port.h \
	src/protocol/recent_ids.h \
	src/protocol/sequence_buffer.c src/protocol/sequence_buffer.h \
	src/protocol/social_layouts.c src/protocol/social_messages.h \
	src/protocol/transcript.c src/protocol/transcript.h

check_PROGRAMS += \
	tests/protocol/link_test \
	tests/protocol/message_test \
	tests/protocol/transcript_test \
	tests/protocol/variants_test
