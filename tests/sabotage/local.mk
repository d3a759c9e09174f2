SABOTAGE = \
	tests/sabotage/campaign.c tests/sabotage/campaign.h \
	tests/sabotage/draw.c tests/sabotage/draw.h \
	tests/sabotage/refusals.c \
	tests/sabotage/saboteur.c tests/sabotage/saboteur.h \
	tests/sabotage/stoppages.c

SABOTAGE_WRAPS = \
	-Wl,--wrap=world_create,--wrap=world_destroy,--wrap=fingerprint_file,--wrap=plan_init \
	-Wl,--wrap=account_create,--wrap=avatar_handle,--wrap=standin_receive \
	-Wl,--wrap=standin_advance,--wrap=memory_network_create,--wrap=dat_files_fingerprint

check_PROGRAMS += tests/sabotage/sabotage_test
tests_sabotage_sabotage_test_SOURCES = tests/sabotage/sabotage_test.c $(SABOTAGE)
tests_sabotage_sabotage_test_LDFLAGS = $(AM_LDFLAGS) $(SABOTAGE_WRAPS)

EXTRA_PROGRAMS += tests/bench/sabotage_bench
tests_bench_sabotage_bench_SOURCES = tests/bench/sabotage_bench.c $(SABOTAGE)
tests_bench_sabotage_bench_LDFLAGS = $(AM_LDFLAGS) $(SABOTAGE_WRAPS)
