# CPack runs this on the files that it is about to pack. Debian compresses manual pages, and its zsh does not search
# /usr/share/zsh/site-functions.
set(share ${CPACK_TEMPORARY_DIRECTORY}/program/usr/share)
file(RENAME ${share}/zsh/site-functions ${share}/zsh/vendor-completions)
execute_process(COMMAND gzip --best --no-name ${share}/man/man1/wavereel.1 COMMAND_ERROR_IS_FATAL ANY)
