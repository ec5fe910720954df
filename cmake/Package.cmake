# The .deb that `./dev package` makes: the program, the library and the manual. It leaves out the
# MPI module, which has to be built against a cluster's own MPI.

install(FILES README.md CHANGELOG.md TYPE DOC COMPONENT program)
install(FILES LICENSE TYPE DOC RENAME copyright COMPONENT program)
install(DIRECTORY docs TYPE DOC COMPONENT program)

set(CPACK_GENERATOR DEB)
set(CPACK_COMPONENTS_ALL program library)
set(CPACK_COMPONENTS_GROUPING ALL_COMPONENTS_IN_ONE)
set(CPACK_DEB_COMPONENT_INSTALL ON)
set(CPACK_STRIP_FILES ON)
set(CPACK_PACKAGE_CONTACT "The throng project")
set(CPACK_PACKAGE_DESCRIPTION "Fish schools, flocks and battles, with a command line, a browser studio,
experiments and a C++ library.")
set(CPACK_DEBIAN_FILE_NAME DEB-DEFAULT)
set(CPACK_DEBIAN_PACKAGE_SECTION science)
set(CPACK_DEBIAN_PACKAGE_SHLIBDEPS ON)
set(CPACK_DEBIAN_PACKAGE_DEPENDS fonts-dejavu-core)
set(CPACK_DEBIAN_PACKAGE_RECOMMENDS "ffmpeg, xdg-utils")
set(CPACK_DEBIAN_PACKAGE_GENERATE_SHLIBS ON)  # which also has dpkg run ldconfig
include(CPack)
