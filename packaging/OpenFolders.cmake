# Runs before CPack packs its files. Their folders were made with the builder's umask, and other
# users have to be able to enter them.

string(REPLACE "[" "[[]" staging_pattern "${CPACK_TEMPORARY_DIRECTORY}")
file(GLOB_RECURSE paths LIST_DIRECTORIES true "${staging_pattern}/*")
foreach(path IN LISTS paths ITEMS "${CPACK_TEMPORARY_DIRECTORY}")
    if(IS_DIRECTORY "${path}")
        file(CHMOD "${path}" PERMISSIONS OWNER_READ OWNER_WRITE OWNER_EXECUTE
             GROUP_READ GROUP_EXECUTE WORLD_READ WORLD_EXECUTE)
    endif()
endforeach()
