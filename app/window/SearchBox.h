#pragma once

#include "app/window/state/WorkerQueue.h"
#include "core/casework/Subject.h"

#include <QLineEdit>

class QStandardItemModel;

namespace lockstep {

class Document;

/// Selects anything by any part of its id, or makes a shortlist of pasted ids.
class SearchBox : public QLineEdit {
    Q_OBJECT

public:
    explicit SearchBox(Document& document);

    void selectListed(const QString& ids);

signals:
    void chosen();

private:
    void findMatches(const QString& text);
    void showMatches(const std::vector<std::pair<std::string, std::string>>& matches);
    void choose(const QModelIndex& match);

    Document& m_document;
    QStandardItemModel* m_matches;
    QCompleter* m_completer;
    bool m_isSearching = false;
    bool m_takesFirst = false; ///< Enter came before the matches
    WorkerQueue m_worker{this};
};

} // namespace lockstep
