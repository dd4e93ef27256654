#include "core/io/logs/RoleNames.h"

#include "core/base/Error.h"
#include "core/base/Sequences.h"
#include "core/base/Spelling.h"
#include "core/base/Text.h"

#include <format>
#include <unicode/locid.h>
#include <unicode/unistr.h>

namespace lockstep {
namespace {

/// Each list is simplified, with spaces between.
struct RoleNames {
    std::string_view key;
    std::string_view names;  ///< where a file has several, the earliest wins
    std::string_view lesser; ///< these give way to those, and to names that fit by their words
    std::string_view words;  ///< a name fits by its words if it has one of these
    std::string_view beside; ///< and the rest are among these
};

constexpr std::string_view idWords = "id ids uid uuid guid key code no number hash slug handle pk";
constexpr std::string_view nameWords = "name nickname display screen full title url uri link email";
/// These say whose a column is, or how it is wrapped.
constexpr std::string_view ownWords = "review reviews comment";
constexpr std::string_view wrapperWords = "data node attributes fields info the of label details";
constexpr std::string_view thumbsNames =
    "votedup recommended isrecommended recommend recommends dorecommend recommendation thumbsup thumbs thumb";
/// A name that starts with one of these is about someone or something else.
constexpr std::string_view strangerWords = "reply replies response owner developer moderator parent related "
                                           "similar category last total num count referrer";

constexpr std::array<RoleNames, allRoles.size()> roleNames{{
    {"reviewer",
     "reviewerid userid customerid buyerid accountid authorid raterid memberid profileid clientid reviewer "
     "user customer buyer account author rater",
     "revieweremail customeremail useremail email username authorusername buyerusername reviewername "
     "customername authorname buyername profilename nickname displayname screenname "
     "autor auteur autore usuario utilisateur benutzer kunde cliente pengguna автор пользователь покупатель "
     "имяпокупателя 投稿者id 投稿者 用户 用户id "
     "用户名",
     "reviewer user customer consumer buyer author rater member profile contributor critic shopper player "
     "steam",
     "by public"},
    {"product",
     "productid asin itemid businessid listingid appid placeid gmapid hotelid articleid sku productsku "
     "productasin parentasin producthandle productcode product item business listing app",
     "commentpostid cid nmid isbn isbn13 entitypkvalue locationid offeringid productname itemname "
     "producttitle produkt artikel produit producto "
     "produto prodotto produk товар 商品 商品id",
     "product item asin asins sku listing place app business hotel restaurant venue game movie book beer "
     "goods",
     "unit"},
    {"seller",
     "sellerid shopid merchantid vendorid storeid supplierid seller shop merchant vendor store supplier "
     "soldby",
     "sellername shopname merchantname vendorname storename verkäufer vendeur vendedor penjual продавец 店铺",
     "seller shop merchant vendor supplier", "product item listing"},
    {"rating",
     "rating stars starrating ratingstar overall reviewrating reviewscore reviewstars overallrating "
     "ratingvalue ratings star",
     "score productrating productvaluation 評価 rate bewertung sterne calificación puntuación valoración "
     "avaliação nota étoiles valutazione "
     "bintang оценка рейтинг 评分 星级",
     "rating ratings stars star overall", "value given user reviewer customer number score"},
    {"date",
     "unixreviewtime timestamp reviewtimestamp reviewdate date datetime reviewcreationdate reviewcreatedat "
     "reviewedat createdat datecreated createddate createdon createtime creationdate submittedat "
     "submissiontime publishedat datepublished postedat dateposted reviewtime time created ctime",
     "mtime unixtime epoch ts at day when posted dateadded 投稿日 updatedat timestampupdated lastupdated "
     "updated datum fecha "
     "data tanggal дата 日期 时间 评论时间",
     "date dates time timestamp datetime created published publish submitted posted reviewed",
     "at on utc gmt iso unix epoch ms millis creation create post submission written local relative "
     "description"},
    {"text",
     "reviewtext reviewbody reviewcontent reviewcommentmessage text comment comments body content review",
     "reviewdescription texte texto comentario kommentar отзыв текст 评论 评论内容", "text body content", ""},
    {"review_id", "reviewid cmtid commentid ratingid", "recommendationid"},
    {"verified", "verifiedpurchase verified isverified verifiedbuyer isverifiedpurchase verifiedowner"},
    {"order", "orderid ordernumber orderno ordersn ordercode orderreference orderref externalorderid "
              "amazonorderid transactionid purchaseid order"},
    {"vine", "vine isvine vinevoice vinereview isvinereview vineprogram"},
}};

/// Where the word starts in the list.
std::optional<int> placeOfWord(std::string_view list, std::string_view word)
{
    for (std::size_t place = list.find(word); !word.empty() && place != std::string_view::npos;
         place = list.find(word, place + 1))
        if ((place == 0 || list[place - 1] == ' ') &&
            (place + word.size() == list.size() || list[place + word.size()] == ' '))
            return static_cast<int>(place);
    return std::nullopt;
}

bool isAmong(std::string_view word, std::initializer_list<std::string_view> lists)
{
    return std::ranges::any_of(lists,
                               [&](std::string_view list) { return placeOfWord(list, word).has_value(); });
}

/// "steamid" and "username" are two words each.
std::vector<std::string> withCompoundsParted(const std::vector<std::string>& words, const RoleNames& role)
{
    std::vector<std::string> parted;
    for (const std::string& word : words) {
        parted.push_back(word);
        for (const std::string_view ending : {"id", "name"})
            if (const std::string stem = word.substr(0, word.size() - ending.size());
                word.ends_with(ending) && isAmong(stem, {role.words, role.beside})) {
                parted.back() = stem;
                parted.emplace_back(ending);
            }
    }
    return parted;
}

std::optional<NameFit::Rank> rankByWords(Role role, const std::vector<std::string>& written)
{
    using enum NameFit::Rank;
    const RoleNames& names = roleNames.at(static_cast<int>(role));
    const std::vector<std::string> words = withCompoundsParted(written, names);
    const bool isId = role <= Role::Seller;
    const auto has = [&](std::string_view list) {
        return std::ranges::any_of(words, [&](const std::string& word) { return isAmong(word, {list}); });
    };
    const auto isKnown = [&](const std::string& word) {
        return isAmong(word, {names.words, names.beside, ownWords, wrapperWords, isId ? idWords : "",
                              isId ? nameWords : ""});
    };
    // "user_reviews" and "number_of_reviews" are no id and no rating.
    if (!has(names.words) || !std::ranges::all_of(std::span(words).subspan(1), isKnown) ||
        (isId && isAmong(words.back(), {ownWords, wrapperWords})) ||
        (words.front() == "number" && (isId || !has("stars"))) ||
        (isId && words.size() > 2 && isAmong(words[words.size() - 2], {"review"}) && has(idWords)))
        return std::nullopt;
    if (!isKnown(words.front()))
        return role <= Role::Product && !isAmong(words.front(), {strangerWords}) ? std::optional(Prefixed)
                                                                                 : std::nullopt;
    return isId && has(nameWords) && !has(idWords) ? Lesser : Plain;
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

std::vector<std::string> wordsOfName(std::string_view name)
{
    const auto isLower = [](char letter) { return letter >= 'a' && letter <= 'z'; };
    const auto isUpper = [](char letter) { return letter >= 'A' && letter <= 'Z'; };
    name = name.substr(0, name.find('(', 1));
    std::string spaced;
    for (std::size_t place = 0; place < name.size(); ++place) {
        if (place > 0 && isUpper(name[place]) && isLower(name[place - 1]))
            spaced += ' ';
        spaced += simplified(name.substr(place, 1)).empty() ? ' ' : name[place];
    }
    return filtered(split(lowerCase(spaced), ' '), [](const std::string& word) { return !word.empty(); });
}

std::optional<NameFit> fitOf(Role role, std::string_view name)
{
    using enum NameFit::Rank;
    constexpr std::size_t longest = 80;
    if (name.size() > longest)
        return std::nullopt;
    const RoleNames& names = roleNames.at(static_cast<int>(role));
    const std::vector<std::string> words = wordsOfName(name);
    std::string lower;
    name = icu::UnicodeString::fromUTF8(name).toLower(icu::Locale::getRoot()).toUTF8String(lower);
    // A flattened export has names such as "reviews.rating" and "review/time".
    const std::size_t point = name.find_first_of("./");
    const bool isWrapped = point != std::string_view::npos &&
                           isAmong(simplified(name.substr(0, point)), {ownWords, wrapperWords});
    const bool isOwn =
        (role == Role::Rating || role == Role::Date) && simplified(name).find("review") != std::string::npos;
    for (const std::string& simple :
         {simplified(name), isWrapped ? simplified(name.substr(point + 1)) : ""}) {
        if (const std::optional<int> place = placeOfWord(names.names, simple))
            return NameFit{isOwn ? Own : Plain, *place};
        if (const std::optional<int> place = placeOfWord(names.lesser, simple))
            return NameFit{Lesser, *place};
        if (const std::optional<int> place = placeOfWord(thumbsNames, simple); place && role == Role::Rating)
            return NameFit{Thumbs, *place};
    }
    const std::optional<NameFit::Rank> rank = rankByWords(role, words);
    return rank ? std::optional(NameFit{isOwn ? Own : *rank, NameFit::unlisted}) : std::nullopt;
}

std::optional<Role> roleOfName(std::string_view name)
{
    for (const Role role : allRoles)
        if (const std::optional<NameFit> fit = fitOf(role, name); fit && fit->rank != NameFit::Rank::Prefixed)
            return role;
    return std::nullopt;
}

} // namespace lockstep
