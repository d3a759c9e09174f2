libportalstorm_a_SOURCES +=
