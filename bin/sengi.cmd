@echo off
rem The Windows twin of bin/sengi. docs/options.md lists the variables that it reads.
setlocal DisableDelayedExpansion

for %%H in ("%~dp0..") do set "root=%%~fH"
set "jars=%root%\lib"
if exist "%root%\pom.xml" set "jars=%root%\cli\target\lib"
set "jar=%jars%\sengi-cli.jar"
if not exist "%jar%" (
    >&2 echo error: Sengi has not been built
    >&2 echo hint:  in the checkout, run: mvn -Dquick -Dmaven.test.skip -pl cli -am package
    exit /b 1
)

set "java=java"
if defined JAVA_HOME set "java=%JAVA_HOME:"=%\bin\java.exe"

set /a "young=16 * NUMBER_OF_PROCESSORS"
if %young% lss 32 set "young=32"

set "entries=%jar%"
if defined HADOOP_CONF_DIR set "entries=%entries%;%HADOOP_CONF_DIR%"
if defined HADOOP_CLASSPATH set "entries=%entries%;%HADOOP_CLASSPATH%"
set "agent="
if defined HADOOP_CLASSPATH set agent="-javaagent:%jar%"

rem Sengi itself discards an archive that was made by another Java or for another build.
set "sharing="
if "%SENGI_CACHE%"=="off" goto run
set "cache=%LOCALAPPDATA%\sengi"
if defined SENGI_CACHE set "cache=%SENGI_CACHE%"
for %%J in ("%jar%") do set "archive=%cache%\sengi-%%~zJ.jsa"
if exist "%archive%" goto share
"%java%" --enable-native-access=ALL-UNNAMED -version >nul 2>&1
if errorlevel 1 (
    >&2 echo error: Java is missing, or older than 17
    >&2 echo hint:  point JAVA_HOME at Java 17 or later
    exit /b 1
)
"%java%" "@%jars%\jvm.options" -cp "%jar%" dev.sengi.cli.startup.ClassArchive "%archive%" <nul >&2
:share
for %%A in ("%archive%") do if exist %%A if not "%%~zA"=="0" set sharing="-XX:SharedArchiveFile=%archive%" "-Dsengi.archive=%archive%"

:run
"%java%" "@%jars%\jvm.options" -Xmn%young%m -XX:InitialRAMPercentage=10 %sharing% %agent% %SENGI_OPTS% -cp "%entries%" dev.sengi.cli.Main %*
exit /b %errorlevel%
