check_LIBRARIES += libfuzztargets.a
libfuzztargets_a_SOURCES = \
	tests/fuzz/capture_fuzz.c \
	tests/fuzz/client_fuzz.c \
	tests/fuzz/container_fuzz.c \
	tests/fuzz/record_fuzz.c tests/fuzz/record_scene.c tests/fuzz/record_scene.h \
	tests/fuzz/fuzz.c tests/fuzz/fuzz.h \
	tests/fuzz/link_fuzz.c \
	tests/fuzz/standin_fuzz.c \
	tests/fuzz/scenario_fuzz.c \
	tests/fuzz/script_fuzz.c \
	tests/fuzz/text_fuzz.c \
	tests/fuzz/targets.def \
	tests/fuzz/turns.c tests/fuzz/turns.h

check_PROGRAMS += tests/fuzz/replay_test
tests_fuzz_replay_test_LDADD = libfuzztargets.a $(LDADD)
EMBEDDED += tests/fuzz/random_calls.lua
EXTRA_DIST += tests/fuzz/extremes.dict tests/fuzz/fuzzer.c tests/fuzz/findings

# Only the build that `make fuzz` configures can link this.
tests/fuzz/fuzzer: tests/fuzz/fuzzer.c libfuzztargets.a libsupport.a libportalstorm.a
	$(AM_V_CCLD)$(COMPILE) -fsanitize=fuzzer $(LDFLAGS) -o $@ $< libfuzztargets.a $(LDADD)

# make fuzz [FUZZ_TARGETS='link client'] [FUZZ_SECONDS=600] builds with clang in fuzz/, and runs
# each target for that long. A corpus stays in fuzz/corpus/NAME, and an input that breaks a target
# is left as fuzz/NAME-crash-HASH. Once the fault is fixed, keep it in tests/fuzz/findings/NAME/.
FUZZ_CC = clang
FUZZ_SECONDS = 60
FUZZ_TARGETS = $$(tests/fuzz/fuzzer --list)
fuzz/Makefile:
	$(MKDIR_P) fuzz && cd fuzz && '$(abs_srcdir)/configure' --quiet --enable-sanitizers \
		CC='$(FUZZ_CC)' CFLAGS='-O1 -g1 -fsanitize=fuzzer-no-link'
fuzz: fuzz/Makefile
	$(MAKE) -C fuzz $(BUILT_SOURCES)
	$(MAKE) -C fuzz tests/fuzz/fuzzer
	@$(AM_TESTS_ENVIRONMENT) set -e; cd fuzz; for target in $(FUZZ_TARGETS); do \
		$(MKDIR_P) corpus/$$target; \
		tests/fuzz/fuzzer --target=$$target --seed-into=corpus/$$target \
			-dict='$(abs_srcdir)/tests/fuzz/extremes.dict' \
			-max_total_time=$(FUZZ_SECONDS) -artifact_prefix=$$target- corpus/$$target; \
	done
distclean-local:
	rm -rf fuzz

.PHONY: fuzz
