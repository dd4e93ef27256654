#pragma once

#include <string>
#include <vector>

namespace lockstep {

/// How a workbook shows its numbers, where that changes what they mean: as dates,
/// or as ids with leading zeros.
class CellStyles {
public:
    /// From a workbook's styles part, which may be empty. Throws InputError.
    CellStyles(const std::string& file, std::string_view xml, int dayOf1970);

    /// A number as it is stored, in the style of this index.
    std::string spell(const std::string& number, std::size_t style) const;

private:
    struct Style {
        bool isDate = false;
        std::size_t digits = 0;
    };

    std::vector<Style> m_styles;
    int m_dayOf1970;
};

} // namespace lockstep
