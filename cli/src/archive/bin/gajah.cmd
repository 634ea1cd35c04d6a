@echo off
rem Runs Gajah from wherever this archive was unpacked. GAJAH_OPTS adds JVM options.
rem No line here is in parentheses, which "Program Files (x86)" would close.
setlocal EnableExtensions DisableDelayedExpansion
set "JAVA="
if not defined JAVA_HOME goto search
rem Some people put quotes in JAVA_HOME.
set "CANDIDATE=%JAVA_HOME:"=%\bin\java.exe"
call :consider
if defined JAVA goto run

:search
for %%j in (java.exe) do set "CANDIDATE=%%~$PATH:j"
call :consider
if defined JAVA goto run
>&2 echo gajah: no Java of version 21 or later was found; install one, or set JAVA_HOME
exit /b 1

:run
"%JAVA%" --enable-native-access=ALL-UNNAMED %GAJAH_OPTS% -cp "%~dp0..\lib\*" gajah.cli.Main %*
exit /b %ERRORLEVEL%

:consider
if not defined CANDIDATE goto :eof
if not exist "%CANDIDATE%" goto :eof
rem This starts no JVM, and prints a line whose fourth word is the version.
set "FEATURE=0"
for /f "tokens=4 delims=.+- " %%v in ('call "%CANDIDATE%" -fullversion 2^>^&1') do set "FEATURE=%%v"
set "FEATURE=%FEATURE:"=%"
if %FEATURE% geq 21 set "JAVA=%CANDIDATE%"
goto :eof
