#include "app/window/help/Manual.h"

#include "app/window/Widgets.h"

#include <QFile>
#include <QLineEdit>
#include <QListWidget>
#include <QShortcut>
#include <QTextBlock>
#include <QTextBrowser>
#include <QTextTable>

#include <ranges>

namespace lockstep {
namespace {

constexpr int widestPicture = 720;

QString textAt(const QUrl& page)
{
    QFile file(':' + page.path());
    return file.open(QIODevice::ReadOnly) ? QString::fromUtf8(file.readAll()) : QString();
}

/// Qt spaces Markdown by the font's points, and the theme's is in pixels.
void space(const QTextBlock& block)
{
    const auto isCode = [](const QTextBlock& one) {
        return one.blockFormat().hasProperty(QTextFormat::BlockCodeFence);
    };
    QTextCursor cursor(block);
    QTextBlockFormat format = block.blockFormat();
    format.setLineHeight(isCode(block) ? 0 : 3, QTextBlockFormat::LineDistanceHeight);
    format.setNonBreakableLines(false);
    if (format.headingLevel() > 1)
        format.setTopMargin(22);
    if (isCode(block))
        format.setBackground(Theme::current().window);
    if (cursor.currentTable() == nullptr && !(isCode(block) && isCode(block.next())))
        format.setBottomMargin(block.textList() != nullptr ? 6 : 12);
    cursor.setBlockFormat(format);
}

/// A line under each row, and no other.
void rule(QTextTable& table)
{
    QTextTableFormat format = table.format();
    format.setBorder(0);
    format.setBorderCollapse(true);
    format.setCellPadding(5);
    format.setBottomMargin(12);
    table.setFormat(format);
    QTextTableCellFormat ruled;
    ruled.setBottomBorder(1);
    ruled.setBottomBorderStyle(QTextFrameFormat::BorderStyle_Solid);
    ruled.setBottomBorderBrush(Theme::current().border);
    for (int row = 0; row < table.rows(); ++row)
        for (int column = 0; column < table.columns(); ++column)
            table.cellAt(row, column).setFormat(ruled);
}

/// Gives a link the theme's colour, code a font of the text's size, and a picture the page's width at most.
void restyle(const QTextFragment& piece, QTextDocument& document, const QUrl& page, qreal pixelRatio)
{
    QTextCharFormat format = piece.charFormat();
    if (format.isAnchor())
        format.setForeground(Theme::current().accent);
    if (format.fontFixedPitch()) {
        format.setFontFamilies({"Ubuntu Mono", "monospace"});
        format.setProperty(QTextFormat::FontPixelSize, document.defaultFont().pixelSize());
    }
    if (format.isImageFormat()) {
        const QString name = format.toImageFormat().name();
        const QImage whole(':' + page.resolved(name).path());
        QImage picture = whole.scaledToWidth(qRound(std::min(whole.width(), widestPicture) * pixelRatio),
                                             Qt::SmoothTransformation);
        picture.setDevicePixelRatio(pixelRatio);
        document.addResource(QTextDocument::ImageResource, name, picture);
    }
    QTextCursor cursor(&document);
    cursor.setPosition(piece.position());
    cursor.setPosition(piece.position() + piece.length(), QTextCursor::KeepAnchor);
    cursor.setCharFormat(format);
}

void restyle(QTextDocument& document, const QUrl& page, qreal pixelRatio)
{
    QTextCursor batch(&document);
    batch.beginEditBlock();
    std::vector<QTextFragment> pieces;
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        space(block);
        for (auto piece = block.begin(); !piece.atEnd(); ++piece)
            pieces.push_back(piece.fragment());
    }
    for (const QTextFragment& piece : pieces | std::views::reverse)
        restyle(piece, document, page, pixelRatio);
    for (QTextFrame* frame : document.rootFrame()->childFrames())
        if (auto* table = qobject_cast<QTextTable*>(frame))
            rule(*table);
    batch.endEditBlock();
}

} // namespace

QString anchorOf(const QString& heading)
{
    static const QRegularExpression dropped(R"([^\w\- ])", QRegularExpression::UseUnicodePropertiesOption);
    return heading.toLower().remove(dropped).replace(' ', '-');
}

Manual::Manual(QWidget* parent) : QDialog(parent), m_pages(new QListWidget), m_browser(new QTextBrowser)
{
    setWindowTitle(tr("Manual"));
    setObjectName("manual");
    setAttribute(Qt::WA_DeleteOnClose);
    m_pages->setAccessibleName(tr("Pages"));
    m_browser->setAccessibleName(tr("Page"));
    m_browser->setOpenLinks(false);
    m_browser->document()->setDefaultFont(Theme::font(14));
    m_browser->document()->setDocumentMargin(24);
    auto* search = new QLineEdit;
    search->setPlaceholderText(tr("Find in this page…"));
    search->setAccessibleName(tr("Find in this page"));
    listPages();

    QWidget* side = makePanel();
    side->setFixedWidth(230);
    QVBoxLayout* column = makeColumn(side, 10, 8);
    column->addWidget(search);
    column->addWidget(m_pages);
    QHBoxLayout* row = makeRow(this, 0, 1);
    row->addWidget(side);
    row->addWidget(m_browser);
    resize(1030, 680);

    connect(m_browser, &QTextBrowser::anchorClicked, this, &Manual::follow);
    connect(m_pages, &QListWidget::currentItemChanged, this,
            [this](const QListWidgetItem* item) { follow(item->data(Qt::UserRole).toUrl()); });
    connect(search, &QLineEdit::returnPressed, this, [this, search] { find(search->text()); });
    new QShortcut(QKeySequence::Find, this, [search] { search->setFocus(Qt::ShortcutFocusReason); });
    m_pages->setCurrentRow(0);
    m_pages->setFocus();
}

void Manual::listPages()
{
    static const QRegularExpression row(R"(^\| \[(.+?)\]\((.+?\.md)\))", QRegularExpression::MultilineOption);
    const QUrl readme = m_shown.resolved(QUrl("README.md"));
    const auto add = [this](const QString& title, const QUrl& page) {
        auto* item = new QListWidgetItem(title, m_pages);
        item->setData(Qt::UserRole, page);
        item->setSizeHint({0, 28});
    };
    add(tr("Overview"), readme);
    for (const QRegularExpressionMatch& page : row.globalMatch(textAt(readme)))
        add(page.captured(1), readme.resolved(page.captured(2)));
}

void Manual::follow(const QUrl& link)
{
    const QUrl page = m_shown.resolved(link).adjusted(QUrl::RemoveFragment);
    const QString text = textAt(page);
    if (text.isEmpty())
        return;
    m_shown = page;
    QTextDocument& document = *m_browser->document();
    m_browser->setMarkdown(
        QString(text).replace("\\|", "∣")); // Qt would show the backslash of a table's code
    restyle(document, page, devicePixelRatio());

    const QSignalBlocker quiet(m_pages);
    for (int row = 0; row < m_pages->count(); ++row)
        if (m_pages->item(row)->data(Qt::UserRole) == page)
            m_pages->setCurrentRow(row);
    for (QTextBlock block = document.begin(); block.isValid(); block = block.next()) {
        if (block.blockFormat().headingLevel() > 0 && anchorOf(block.text()) == link.fragment()) {
            m_browser->moveCursor(QTextCursor::End); // coming from below puts the heading at the top
            m_browser->setTextCursor(QTextCursor(block));
        }
    }
}

void Manual::find(const QString& text)
{
    const QTextDocument& document = *m_browser->document();
    const QTextCursor next = document.find(text, m_browser->textCursor());
    if (const QTextCursor found = next.isNull() ? document.find(text) : next; !found.isNull())
        m_browser->setTextCursor(found);
}

} // namespace lockstep
