# Makes `wine` ready to run Moonrail, and the folder `$scratch`. Both end with the script. Source it after install.sh.

install_from_debian wine wine64 g++-mingw-w64-x86-64-posix xvfb xauth xdotool libgl1 libgl1-mesa-dri
export WINEPREFIX=$cross/wine WINEDEBUG=-all WINEDLLOVERRIDES='mscoree,mshtml,winemenubuilder.exe=' LC_ALL=C.UTF-8

# Left to itself the server ends between two commands, and drops one that starts at that moment.
mkdir -p "$WINEPREFIX"
wineserver --kill --wait || true
wineserver --persistent
scratch=$(mktemp -d)
trap 'wineserver --kill; rm -rf "$scratch"' EXIT
# Wine's services would otherwise hold the first command's output open.
wineboot >/dev/null 2>&1

# Rust takes random numbers from a library that Windows 10 has and Wine 8 lacks.
random_library=$WINEPREFIX/drive_c/windows/system32/bcryptprimitives.dll
[ -f "$random_library" ] || x86_64-w64-mingw32-gcc -shared -o "$random_library" -x c - -ladvapi32 <<'C'
#include <windows.h>
#include <ntsecapi.h>
__declspec(dllexport) BOOL WINAPI ProcessPrng(PBYTE bytes, SIZE_T count) { return RtlGenRandom(bytes, count); }
C
