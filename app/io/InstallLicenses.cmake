# Installs the licence of each package in the conda `environment` under `destination`, and an index of them all.

cmake_path(ABSOLUTE_PATH destination BASE_DIRECTORY "${CMAKE_INSTALL_PREFIX}")
set(index "The libraries beside tablewright-io come from these packages; their licences are in this folder.\n\n")
file(GLOB records "${environment}/conda-meta/*.json")
foreach(record IN LISTS records)
  file(READ "${record}" package)
  foreach(field name version license extracted_package_dir)
    string(JSON ${field} ERROR_VARIABLE absent GET "${package}" ${field})
  endforeach()
  string(APPEND index "${name} ${version}: ${license}\n")
  if(IS_DIRECTORY "${extracted_package_dir}/info/licenses")
    file(INSTALL "${extracted_package_dir}/info/licenses/" DESTINATION "${destination}/${name}" MESSAGE_NEVER)
  elseif(NOT IS_DIRECTORY "${extracted_package_dir}")
    list(APPEND missing "${name}")
  endif()
endforeach()
# Most texts are in the client's package cache, but GCC's libraries put theirs into the environment.
if(IS_DIRECTORY "${environment}/share/licenses")
  file(INSTALL "${environment}/share/licenses/" DESTINATION "${destination}" MESSAGE_NEVER)
endif()
file(WRITE "$ENV{DESTDIR}${destination}/INDEX.txt" "${index}")
list(APPEND CMAKE_INSTALL_MANIFEST_FILES "${destination}/INDEX.txt")

if(missing)
  list(JOIN missing ", " missing)
  message(WARNING "The conda client's cache no longer holds the licence texts of ${missing}. Before distributing "
                  "this installation, remove ${environment} and build again.")
endif()
