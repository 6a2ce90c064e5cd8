/* bcryptprimitives.dll for Wine 8, which lacks it. Rust's standard library takes its random numbers from there. */
#include <windows.h>

#include <ntsecapi.h>

__declspec(dllexport) BOOL WINAPI ProcessPrng(BYTE *bytes, SIZE_T length) { return RtlGenRandom(bytes, length); }
