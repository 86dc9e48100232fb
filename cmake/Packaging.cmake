# What is installed beside the programs, and the TGZ and DEB packages.

install(FILES resources/desktop/tablewright.desktop DESTINATION "${CMAKE_INSTALL_DATADIR}/applications")
install(FILES resources/desktop/tablewright.svg DESTINATION "${CMAKE_INSTALL_DATADIR}/icons/hicolor/scalable/apps")
# The fonts themselves are inside tablewright-gui.
install(FILES README.md LICENSE resources/fonts/LICENSE-Inter.txt resources/fonts/LICENSE-DejaVu.txt
        DESTINATION "${CMAKE_INSTALL_DOCDIR}")
install(DIRECTORY docs DESTINATION "${CMAKE_INSTALL_DOCDIR}")

set(CPACK_GENERATOR TGZ DEB)
set(CPACK_STRIP_FILES bin/tablewright bin/tablewright-gui)
set(CPACK_PACKAGE_CONTACT "The tablewright contributors")
set(CPACK_RESOURCE_FILE_LICENSE "${PROJECT_SOURCE_DIR}/LICENSE")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION database)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS "qt6-qpa-plugins, fonts-wqy-microhei, tzdata, ca-certificates")
include(CPack)
