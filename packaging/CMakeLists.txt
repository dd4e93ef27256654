# What `cmake --install` puts into a prefix that has the libraries already, as a conda environment does.
# scripts/install adds the libraries.
set(id org.lockstep.Lockstep)
install(TARGETS lockstep DESTINATION bin)
install(FILES ${id}.desktop DESTINATION share/applications)
install(FILES ${id}.metainfo.xml DESTINATION share/metainfo)
install(FILES ${id}.mime.xml DESTINATION share/mime/packages RENAME ${id}.xml)
install(FILES ../resources/lockstep.svg DESTINATION share/icons/hicolor/scalable/apps RENAME ${id}.svg)
install(FILES ../LICENSE DESTINATION share/licenses/lockstep)

# Installs what `lockstep reference FORM` prints.
function(install_reference form folder name)
    set(file ${CMAKE_CURRENT_BINARY_DIR}/${name})
    install(CODE "execute_process(COMMAND \"$<TARGET_FILE:lockstep>\" reference ${form}
                                  OUTPUT_FILE \"${file}\" COMMAND_ERROR_IS_FATAL ANY)")
    install(FILES ${file} DESTINATION ${folder})
endfunction()

install_reference(man share/man/man1 lockstep.1)
install_reference(bash share/bash-completion/completions lockstep)
install_reference(fish share/fish/vendor_completions.d lockstep.fish)
install_reference(zsh share/zsh/site-functions _lockstep)
