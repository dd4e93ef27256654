#include "app/window/dialogs/Failures.h"

#include "app/window/dialogs/QuestionDialog.h"
#include "views/FileDialogs.h"

namespace lockstep {

WorkerQueue::FailureHandler reportFailure(QWidget* parent, const QString& heading)
{
    return [=](const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const std::bad_alloc&) {
            showError(parent, heading,
                      QObject::tr("There is not enough memory. Close other programs, or use a shorter log."));
        } catch (const std::exception& error) {
            showError(parent, heading, error.what());
        }
    };
}

WorkerQueue::FailureHandler askOrReport(QWidget* parent, const QString& heading, ImportOptions options,
                                        std::function<void(const ImportOptions&)> retry)
{
    return [=, options = std::move(options), retry = std::move(retry)](const std::exception_ptr& failure) {
        try {
            std::rethrow_exception(failure);
        } catch (const AmbiguousInput& question) {
            auto* dialog = new QuestionDialog(question, parent);
            dialog->setAttribute(Qt::WA_DeleteOnClose);
            dialog->open();
            QObject::connect(dialog, &QDialog::accepted, dialog, [=] {
                ImportOptions answered = options;
                answered.answerTo(question) = dialog->answer();
                retry(answered);
            });
        } catch (...) {
            reportFailure(parent, heading)(failure);
        }
    };
}

} // namespace lockstep
