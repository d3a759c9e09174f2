AC_PREREQ([2.69])
AC_INIT([portalstorm], [0.5.0])
AC_CONFIG_SRCDIR([src/cli/main.c])
AC_CONFIG_AUX_DIR([build-aux])
AC_REQUIRE_AUX_FILE([tap-driver.sh])
AM_INIT_AUTOMAKE([foreign subdir-objects tar-ustar -Wall -Wno-portability])
AM_SILENT_RULES([yes])

AC_ARG_WITH([egl],
  [AS_HELP_STRING([--with-egl], [draw through EGL (default: only where there is no OSMesa)])])
AC_ARG_ENABLE([werror], [AS_HELP_STRING([--enable-werror], [treat warnings as errors])])
AC_ARG_ENABLE([sanitizers],
  [AS_HELP_STRING([--enable-sanitizers], [build with ASan, LeakSanitizer and UBSan])])

AC_PROG_CC
AM_PROG_AR
AC_PROG_RANLIB
AC_PROG_AWK
PKG_PROG_PKG_CONFIG
AS_IF([test -z "$PKG_CONFIG"], [AC_MSG_ERROR([pkg-config is missing (Debian package pkgconf)])])

dnl NEED_LIBRARY(pkg-config name, Debian package): every missing one is named in one message.
AC_DEFUN([NEED_LIBRARY], [
  AC_MSG_CHECKING([for $1])
  PKG_CHECK_EXISTS([$1],
    [AC_MSG_RESULT([yes]); libraries="$libraries $1"],
    [AC_MSG_RESULT([no]); missing="$missing
  $1 (Debian package $2)"])])

NEED_LIBRARY([libevent_core], [libevent-dev])
NEED_LIBRARY([libevent_extra], [libevent-dev])
NEED_LIBRARY([libcrypto], [libssl-dev])
NEED_LIBRARY([sqlite3], [libsqlite3-dev])
NEED_LIBRARY([jansson], [libjansson-dev])
NEED_LIBRARY([icu-i18n], [libicu-dev])
NEED_LIBRARY([icu-uc], [libicu-dev])
NEED_LIBRARY([lua5.4], [liblua5.4-dev])
NEED_LIBRARY([libpcap], [libpcap-dev])
NEED_LIBRARY([libpng], [libpng-dev])
NEED_LIBRARY([libjpeg], [libjpeg-dev])
NEED_LIBRARY([zlib], [zlib1g-dev])

dnl Mesa 25.1 removed OSMesa.
AS_IF([test -z "$with_egl"], [PKG_CHECK_EXISTS([osmesa], [with_egl=no], [with_egl=yes])])
AS_IF([test "$with_egl" = no],
  [NEED_LIBRARY([osmesa], [libosmesa6-dev])],
  [NEED_LIBRARY([egl], [libegl-dev])
   NEED_LIBRARY([opengl], [libopengl-dev])
   AC_CHECK_HEADER([GL/gl.h], [], [missing="$missing
  GL/gl.h (Debian package libgl-dev)"], [/* alone */])])
AM_CONDITIONAL([WITH_EGL], [test "$with_egl" != no])

AS_IF([test -n "$missing"], [AC_MSG_ERROR([these libraries are missing:$missing])])
PKG_CHECK_MODULES([LIBRARY], [$libraries])
PKG_CHECK_MODULES([CMOCKA], [cmocka], [],
  [AC_MSG_WARN([make check needs cmocka (Debian package libcmocka-dev)])])

dnl TRY_FLAGS(variable, flags, [prologue]): adds the flags if a program builds with no warning.
AC_DEFUN([TRY_FLAGS], [
  AC_MSG_CHECKING([whether to use $2])
  given_CFLAGS=$CFLAGS
  CFLAGS="$CFLAGS -Werror $2"
  AC_LINK_IFELSE([AC_LANG_PROGRAM([$3])],
    [AC_MSG_RESULT([yes]); $1="$$1 $2"], [AC_MSG_RESULT([no])])
  CFLAGS=$given_CFLAGS
  AC_SUBST([$1])])

TRY_FLAGS([BUILD_CFLAGS], [-Wno-format-truncation])
dnl Unlike gcc, clang warns of a table's closing {NULL}, and of a row that names its last fields.
TRY_FLAGS([BUILD_CFLAGS], [-Wno-missing-field-initializers], [[
#ifndef __clang__
#error
#endif]])
dnl Our whole-number constants are enumerators, and some of them are used with floats.
TRY_FLAGS([BUILD_CFLAGS], [-Wno-enum-float-conversion], [[
#ifndef __clang__
#error
#endif]])

TRY_FLAGS([BUILD_CFLAGS], [-fstack-protector-strong])
TRY_FLAGS([BUILD_CFLAGS], [-fstack-clash-protection])
TRY_FLAGS([BUILD_CFLAGS], [-fcf-protection])
TRY_FLAGS([BUILD_CFLAGS], [-fPIE])
TRY_FLAGS([BUILD_LDFLAGS], [[-pie -Wl,-z,relro,-z,now]])
dnl Or each link reads all of LLVM, only to check that Mesa's own symbols resolve.
TRY_FLAGS([BUILD_LDFLAGS], [[-Wl,--allow-shlib-undefined]])

dnl Fortified calls would hide from ASan. They need the optimiser, and a packager's own level stands.
AS_IF([test "$enable_sanitizers" = yes],
  [BUILD_CFLAGS="$BUILD_CFLAGS -fsanitize=address,undefined,float-cast-overflow"
   BUILD_CFLAGS="$BUILD_CFLAGS -fno-sanitize-recover=all -fno-omit-frame-pointer"],
  [TRY_FLAGS([BUILD_CFLAGS], [-D_FORTIFY_SOURCE=2], [[
#ifndef __OPTIMIZE__
#error
#endif]])])
AS_IF([test "$enable_werror" = yes], [BUILD_CFLAGS="$BUILD_CFLAGS -Werror"])

AC_CONFIG_HEADERS([config.h])
AC_CONFIG_FILES([Makefile])
AC_OUTPUT
