# gpugather-static is the self-contained executable: the same objects, linked with the archives that
# packaging/static/prepare.sh has put in GPUGATHER_STATIC_FOLDER.
set(GPUGATHER_STATIC_FOLDER "" CACHE PATH "A folder of packaging/static/prepare.sh; adds the target gpugather-static")

file(GLOB static_support_sources CONFIGURE_DEPENDS packaging/static/*.cpp)
add_library(static_support OBJECT EXCLUDE_FROM_ALL ${static_support_sources})
unite_by_folder(static_support)
target_link_libraries(static_support PRIVATE project_options)

if(NOT IS_DIRECTORY "${GPUGATHER_STATIC_FOLDER}/lib")
  return()
endif()

set(debian_root ${GPUGATHER_STATIC_FOLDER}/root)
set(glibc_folder ${debian_root}/usr/lib/${CMAKE_LIBRARY_ARCHITECTURE})
file(GLOB library_archives ${GPUGATHER_STATIC_FOLDER}/lib/*.a)
# By file, since the targets would bring their shared libraries along.
set(project_libraries shell analyzer collector bundle stack base embedded)
list(TRANSFORM project_libraries REPLACE ".+" "$<TARGET_FILE:\\0>" OUTPUT_VARIABLE project_archives)

add_executable(gpugather-static EXCLUDE_FROM_ALL $<TARGET_OBJECTS:cli> $<TARGET_OBJECTS:static_support>)
add_dependencies(gpugather-static ${project_libraries})
set_property(TARGET gpugather-static PROPERTY LINK_DEPENDS ${glibc_folder}/libc.a ${GPUGATHER_STATIC_FOLDER}/unpacked)
target_link_libraries(gpugather-static PRIVATE -Wl,--start-group ${project_archives} ${library_archives} -Wl,--end-group)
target_link_options(gpugather-static PRIVATE -static-pie --sysroot=${debian_root} -B${glibc_folder}
  LINKER:--fatal-warnings,--gc-sections,--strip-all,-z,relro,-z,now,-z,noexecstack,--wrap=dlopen,--wrap=newlocale)
