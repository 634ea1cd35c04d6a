@echo off
rem Runs Gajah from wherever this archive was unpacked, on Java 21 or later. GAJAH_OPTS adds JVM options.
setlocal
set "JAVA=java"
if defined JAVA_HOME set "JAVA=%JAVA_HOME%\bin\java.exe"
"%JAVA%" --enable-native-access=ALL-UNNAMED %GAJAH_OPTS% -cp "%~dp0..\lib\*" gajah.cli.Main %*
exit /b %ERRORLEVEL%
