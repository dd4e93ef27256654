#pragma once

#include "app/window/state/WorkerQueue.h"
#include "core/casework/Search.h"
#include "core/casework/Subject.h"

#include <QLineEdit>

class QStandardItemModel;

namespace lockstep {

class Document;

/// Selects anything by any part of its id or name, and makes shortlists: of the reviews that have a phrase,
/// of all who share a value, or of pasted ids.
class SearchBox : public QLineEdit {
    Q_OBJECT

public:
    explicit SearchBox(Document& document);

    void selectListed(const QString& ids);

    /// A line of the pop-up.
    struct Match {
        std::string text;
        std::string key; ///< of its subject, unless it is a list
        ShortlistPointer list;
    };

signals:
    void chosen();

private:
    void findMatches(const QString& text);
    void pivot(const Pivot& pivot);
    void showMatches(std::vector<Match> matches);
    void choose(const QModelIndex& match);

    Document& m_document;
    std::vector<Match> m_found;
    QStandardItemModel* m_matches;
    QCompleter* m_completer;
    bool m_isSearching = false;
    bool m_takesFirst = false; ///< Enter came before the matches
    WorkerQueue m_worker{this};
};

} // namespace lockstep
