@echo off
rem Double-click this file to play Deepdraft on Windows.
setlocal
title Deepdraft
if not exist "%~dp0tools\run.py" goto packed

rem tomllib came with Python 3.11. The Store's stand-in for a missing Python fails this check too.
set "PYTHONHOME="
set "LAUNCH=py.exe -3"
%LAUNCH% -I -c "import tomllib" >nul 2>nul
if "%errorlevel%"=="0" goto play
set "LAUNCH=python.exe"
%LAUNCH% -I -c "import tomllib" >nul 2>nul
if "%errorlevel%"=="0" goto play
rem pyenv-win's python is a batch file, which comes back only if it is run with call.
call python -I -c "import tomllib" >nul 2>nul
if "%errorlevel%"=="0" goto batch

echo Deepdraft needs Python 3.11 or later, and found none.
echo Get it from https://www.python.org/downloads/ and then double-click this file again.
goto failed

:packed
echo Deepdraft must be unpacked first.
echo Right-click the zip, choose Extract All, and double-click this file in the new folder.
goto failed

:play
%LAUNCH% -E "%~dp0tools\run.py" %*
if "%errorlevel%"=="0" exit /b 0
goto failed

:batch
rem call expands its line once more, so what may hold a percent sign is left for that second time.
set "SCRIPT=%~dp0tools\run.py"
set GIVEN= %*
call python -E "%%SCRIPT%%"%%GIVEN%%
if "%errorlevel%"=="0" exit /b 0

:failed
rem Keep the window open, so that the reason can be read.
pause
exit /b 1
