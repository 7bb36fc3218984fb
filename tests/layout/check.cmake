# Checks three rules that the compiler cannot. ROOT is the checkout, and MODULES lists the modules, lowest first.
cmake_minimum_required(VERSION 3.25)

# A module includes none that lies above it.
function(check_includes file text higher_modules)
    foreach(module IN LISTS higher_modules)
        if(text MATCHES "#include \"(${module}/[^\"]*)\"")
            message(SEND_ERROR "${file} includes ${CMAKE_MATCH_1}, from a higher module")
        endif()
    endforeach()
endfunction()

# No two files define one type name in one namespace: the linker would silently merge their inline functions.
# This relies on our formatting, in which namespaces and the types directly in them start their lines.
function(check_types file text)
    string(REGEX MATCHALL
           "\n(namespace [a-z_:]* ?{|}  // namespace|(struct|class|union|enum class|enum) [A-Za-z0-9]+( final)? [:{])"
           lines "${text}")
    set(scope)
    foreach(line IN LISTS lines)
        if(line MATCHES "^\nnamespace {")
            list(APPEND scope anonymous)
        elseif(line MATCHES "^\nnamespace ([a-z_:]+)")
            list(APPEND scope ${CMAKE_MATCH_1})
        elseif(line MATCHES "^\n}")
            list(POP_BACK scope)
        elseif(NOT anonymous IN_LIST scope)
            string(REGEX REPLACE " final| [:{]$" "" line "${line}")
            string(REGEX MATCH "[A-Za-z0-9]+$" name "${line}")
            string(JOIN :: type ${scope} ${name})
            get_property(earlier GLOBAL PROPERTY "type ${type}")
            if(earlier)
                message(SEND_ERROR "${type} is defined in both ${earlier} and ${file}")
            endif()
            set_property(GLOBAL PROPERTY "type ${type}" ${file})
        endif()
    endforeach()
endfunction()

# What a scene names is opened through InputFiles, whose scope keeps `test` inside the checkout. These files open
# others: what the machine, the command line or an earlier run of ours provides.
set(opens_files
    src/core/files. src/core/machine.cpp src/core/atomic_file.cpp src/job/ src/shaderlab/spirv/stage_cache.cpp
    src/media/segment_file. src/media/video_reader.cpp src/media/text/font_set.cpp
    src/regression/approve.cpp src/regression/frame_source.cpp src/regression/report)
function(check_opening file text)
    foreach(start IN LISTS opens_files)
        if(file MATCHES "^${start}")
            return()
        endif()
    endforeach()
    set(ways "std::i?fstream" O_RDONLY O_RDWR "OpenFile( [a-zA-Z]+)?[({]" "make_[a-z]+<(const )?OpenFile>"
             "(readFile|ReadFile|(Load|Parse)[A-Za-z]*FromFile|fopen|TIFFOpen|FT_New_Face|_(read|load|from)_file|stbi_load(f|_16)?)\\(")
    list(JOIN ways | ways)
    string(REGEX REPLACE "readFile\\([^;]*, scope\\)" "" text "${text}")
    if(text MATCHES "${ways}")
        message(SEND_ERROR "${file} opens a file by itself (${CMAKE_MATCH_0}); read it through InputFiles")
    endif()
endfunction()

list(TRANSFORM MODULES PREPEND src/ OUTPUT_VARIABLE folders)
set(higher_modules ${MODULES} cli)
foreach(folder IN LISTS folders ITEMS cli)
    list(POP_FRONT higher_modules)
    file(GLOB_RECURSE files RELATIVE ${ROOT} ${ROOT}/${folder}/*.hpp ${ROOT}/${folder}/*.cpp)
    if(NOT files)
        message(FATAL_ERROR "no source files in ${ROOT}/${folder}")
    endif()
    foreach(file IN LISTS files)
        file(READ ${ROOT}/${file} text)
        check_includes(${file} "${text}" "${higher_modules}")
        check_types(${file} "${text}")
        check_opening(${file} "${text}")
    endforeach()
endforeach()
