libportalstorm_a_SOURCES += \
	src/results/analysis/judge.h \
	src/results/analysis/threshold.h \
	src/results/analysis/verdict.h \
	src/results/report/summary.h \
	src/results/store/recorder.h \
	src/results/store/run.h \
	src/results/store/store.h
