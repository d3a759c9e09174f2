libsupport_a_SOURCES += \
	tests/support/captures.h \
	tests/support/dat_builder.c tests/support/dat_builder.h \
	tests/support/dat_copy.c tests/support/dat_copy.h \
	tests/support/jpeg_maker.c tests/support/jpeg_maker.h \
	tests/support/made_up_history.c tests/support/made_up_history.h \
	tests/support/made_up_run.c tests/support/made_up_run.h \
	tests/support/mock_server.c tests/support/mock_server.h \
	tests/support/physics_fixture.h \
	tests/support/physics_rig.c tests/support/physics_rig.h \
	tests/support/playground.c tests/support/playground.h \
	tests/support/proving_geometry.c \
	tests/support/proving_ground.c tests/support/proving_ground.h \
	tests/support/proving_models.c \
	tests/support/proving_records.h \
	tests/support/proving_scene.h \
	tests/support/recorded_sweep.c tests/support/recorded_sweep.h \
	tests/support/recording.c tests/support/recording.h \
	tests/support/render_tour.c tests/support/render_tour.h \
	tests/support/scratch_store.c tests/support/scratch_store.h \
	tests/support/speaker.c tests/support/speaker.h \
	tests/support/specimens.c tests/support/specimens.h \
	tests/support/test_fleet.c tests/support/test_fleet.h

SHELL_TESTS += \
	tests/end-to-end/accounts_test.sh \
	tests/end-to-end/ace_test.sh \
	tests/end-to-end/bots_test.sh \
	tests/end-to-end/check_test.sh \
	tests/end-to-end/damaged_files_test.sh \
	tests/end-to-end/figures_test.sh \
	tests/end-to-end/evidence_test.sh \
	tests/end-to-end/fleet_test.sh \
	tests/end-to-end/guards_test.sh \
	tests/end-to-end/live_test.sh \
	tests/end-to-end/manual_test.sh \
	tests/end-to-end/operator_ace_test.sh \
	tests/end-to-end/players_ace_test.sh \
	tests/end-to-end/operator_test.sh \
	tests/end-to-end/refusals_test.sh \
	tests/end-to-end/search_test.sh \
	tests/end-to-end/secrets_test.sh \
	tests/end-to-end/shards_ace_test.sh \
	tests/end-to-end/shards_test.sh \
	tests/end-to-end/soak_test.sh \
	tests/end-to-end/survey_test.sh \
	tests/end-to-end/worlds_test.sh \
	tests/layers_test.sh \
	tests/scripts/completion_test.sh \
	tests/scripts/install_test.sh \
	tests/scripts/lab_test.sh \
	tests/scripts/lab_world_test.sh \
	tests/stored/formats_test.sh

EXTRA_DIST += tests/scripts/world_schema.sql tests/support/lab.sh
EXTRA_DIST += tests/bench/open_pages.js tests/end-to-end/watch_live.js tests/support/browser.js
EXTRA_DIST += tests/support/shards.sh tests/stored/0.1.0 tests/stored/0.2.0 \
	tests/stored/0.3.0 tests/stored/0.4.0

EXTRA_PROGRAMS += \
	tests/bench/machine_bench \
	tests/bench/derived_bench \
	tests/bench/leak_rates_bench \
	tests/bench/physics_bench \
	tests/bench/receive_bench \
	tests/bench/render_bench \
	tests/bench/results_bench \
	tests/bench/retail_size_bench \
	tests/bench/standin_bench \
	tests/bench/trend_rates_bench \
	tests/bench/versus_rates_bench

SHELL_BENCHES += \
	tests/bench/consistency.sh \
	tests/bench/engine.sh \
	tests/bench/fleet.sh \
	tests/bench/hunt.sh \
	tests/bench/live.sh \
	tests/bench/planted_leaks.sh \
	tests/bench/players.sh \
	tests/bench/slurm.sh \
	tests/bench/soak.sh \
	tests/bench/trend_soaks.sh

# What slurm.sh runs: the program, with a tap on its raw samples.
EXTRA_DIST += tests/bench/tap_samples.c
CLEANFILES += tests/bench/tapped/portalstorm
tests/bench/tapped/portalstorm: tests/bench/tap_samples.c $(portalstorm_OBJECTS) libportalstorm.a
	$(AM_V_CCLD)$(MKDIR_P) $(@D) && $(COMPILE) $(AM_LDFLAGS) $(LDFLAGS) -Wl,--wrap=tally_add \
		-o $@ $< $(portalstorm_OBJECTS) $(portalstorm_LDADD)

include tests/fuzz/local.mk

EMBEDDED += tests/bench/bare.frag tests/bench/bare.vert
tests_bench_render_bench_SOURCES = \
	tests/bench/bare_frame.c tests/bench/bare_frame.h \
	tests/bench/render_bench.c
tests_bench_render_bench_LDFLAGS = $(AM_LDFLAGS) \
	-Wl,--wrap=glDrawElementsInstancedBaseVertexBaseInstance

include tests/faults/local.mk
include tests/sabotage/local.mk
