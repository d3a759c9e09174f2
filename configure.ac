AC_PREREQ([2.69])
AC_INIT([portalstorm], [0.1.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
PKG_PROG_PKG_CONFIG

dnl NEED_LIBRARY(pkg-config name, Debian package): every missing one is named in one message.
AC_DEFUN([NEED_LIBRARY], [
  AC_MSG_CHECKING([for $1])
  PKG_CHECK_EXISTS([$1],
    [AC_MSG_RESULT([yes]); libraries="$libraries $1"],
    [AC_MSG_RESULT([no]); missing="$missing
  $1 (Debian package $2)"])])

NEED_LIBRARY([libevent_core], [libevent-dev])
NEED_LIBRARY([libcrypto], [libssl-dev])
NEED_LIBRARY([sqlite3], [libsqlite3-dev])
NEED_LIBRARY([jansson], [libjansson-dev])
NEED_LIBRARY([osmesa], [libosmesa6-dev])
NEED_LIBRARY([libpcap], [libpcap-dev])
NEED_LIBRARY([libpng], [libpng-dev])
NEED_LIBRARY([libjpeg], [libjpeg-dev])
NEED_LIBRARY([zlib], [zlib1g-dev])
AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])
PKG_CHECK_MODULES([LIBRARY], [$libraries])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([make check needs cmocka (Debian package libcmocka-dev)])])

AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AS_IF([test "$enable_werror" = yes], [CHECK_CFLAGS="-Werror"])
AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with ASan, LeakSanitizer and UBSan])])
AS_IF([test "$enable_sanitizers" = yes],
  [CHECK_CFLAGS="$CHECK_CFLAGS -fsanitize=address,undefined,float-cast-overflow"
   CHECK_CFLAGS="$CHECK_CFLAGS -fno-sanitize-recover=all -fno-omit-frame-pointer"])
AC_SUBST([CHECK_CFLAGS])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
