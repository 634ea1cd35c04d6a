@echo off
rem Runs Gajah from wherever this archive was unpacked, on Java 21 or later. GAJAH_OPTS adds JVM options.
setlocal EnableExtensions DisableDelayedExpansion
set "JAVA=java.exe"
rem Some people put quotes in JAVA_HOME. No line here is in parentheses, which "Program Files (x86)" would close.
if not defined JAVA_HOME goto find
set "JAVA=%JAVA_HOME:"=%\bin\java.exe"
if exist "%JAVA%" goto run
goto missing

:find
where /q java.exe || goto missing

:run
"%JAVA%" --enable-native-access=ALL-UNNAMED %GAJAH_OPTS% -cp "%~dp0..\lib\*" gajah.cli.Main %*
exit /b %ERRORLEVEL%

:missing
>&2 echo gajah: no Java was found; install version 21 or later, or correct JAVA_HOME
exit /b 1
