#include "core/io/logs/RoleNames.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"

#include <format>

namespace lockstep {
namespace {

struct RoleNames {
    std::string_view key;
    std::string_view names; ///< simplified; where a file has several, the earliest wins
};

constexpr std::array<RoleNames, allRoles.size()> roleNames{{
    {"reviewer", "reviewerid userid customerid buyerid accountid authorid raterid memberid profileid "
                 "clientid reviewer user "
                 "customer buyer account author rater revieweremail customeremail useremail email username "
                 "authorusername "
                 "buyerusername reviewername customername authorname buyername profilename"},
    {"product", "productid asin itemid businessid listingid appid placeid gmapid hotelid articleid sku "
                "productsku productasin "
                "parentasin producthandle productcode product item business listing app productname itemname "
                "producttitle"},
    {"seller", "sellerid shopid merchantid vendorid storeid supplierid seller shop merchant vendor store "
               "supplier soldby "
               "sellername shopname merchantname vendorname storename"},
    {"rating",
     "rating stars starrating ratingstar overall reviewrating reviewscore reviewstars overallrating "
     "ratingvalue ratings star score"},
    {"date",
     "unixreviewtime timestamp reviewtimestamp reviewdate date datetime reviewcreationdate reviewcreatedat "
     "reviewedat createdat datecreated createddate createdon createtime creationdate submittedat "
     "submissiontime publishedat datepublished postedat dateposted reviewtime time created ctime mtime "
     "unixtime epoch ts at day"},
    {"text",
     "reviewtext reviewbody reviewcontent reviewcommentmessage text comment comments body content review"},
    {"review_id", "reviewid cmtid commentid ratingid"},
    {"verified", "verifiedpurchase verified isverified verifiedbuyer isverifiedpurchase verifiedowner"},
    {"order",
     "orderid ordernumber orderno ordersn ordercode orderreference orderref externalorderid amazonorderid "
     "transactionid purchaseid order"},
    {"vine", "vine isvine vinevoice vinereview isvinereview vineprogram"},
}};

const std::vector<std::string>& namesOf(Role role)
{
    static const auto lists = [] {
        std::array<std::vector<std::string>, allRoles.size()> result;
        std::ranges::transform(roleNames, result.begin(),
                               [](const RoleNames& entry) { return split(entry.names, ' '); });
        return result;
    }();
    return lists[static_cast<int>(role)];
}

} // namespace

std::string keyOf(Role role)
{
    return std::string(roleNames[static_cast<int>(role)].key);
}

Role roleFromKey(std::string_view key)
{
    std::vector<std::string> keys;
    for (const Role role : allRoles) {
        if (keyOf(role) == lowerCase(key))
            return role;
        keys.push_back(keyOf(role));
    }
    throw unknownName("role", key, keys);
}

std::string simplified(std::string_view name)
{
    std::string simple = lowerCase(name.substr(0, name.find('(', 1)));
    std::erase_if(simple, [](unsigned char byte) { return byte < 0x80 && std::isalnum(byte) == 0; });
    return simple;
}

std::optional<int> preferenceFor(Role role, std::string_view name)
{
    const std::vector<std::string>& names = namesOf(role);
    auto found = std::ranges::find(names, simplified(name));
    // A flattened export has names such as "reviews.rating".
    if (const std::size_t point = name.find('.'); found == names.end() && point != std::string_view::npos)
        if (const std::string outer = simplified(name.substr(0, point));
            outer == "review" || outer == "reviews")
            found = std::ranges::find(names, simplified(name.substr(point + 1)));
    return found == names.end() ? std::nullopt : std::optional(static_cast<int>(found - names.begin()));
}

std::optional<Role> roleOfName(std::string_view name)
{
    for (const Role role : allRoles)
        if (preferenceFor(role, name))
            return role;
    return std::nullopt;
}

} // namespace lockstep
