symptoms:
  en: can't, cant, cannot, can not, unable, not, won't, doesn't, fail*, locked, trouble, problem*
  es: no, imposible, fall*, problem*, bloquead*
  pt: não, impossível, falh*, problem*, bloquead*
  sk: nem*, nev*, ned*, nej*, nef*, nep*, problém*, zlyh*
  fr: pas, plus, impossible, échou*, échec, problème*, bloqu*
  ja: ない, ません, 失敗, 不可, できな
probes: [environment, quota]
steps:
  - ask:
      en: Run this on your own computer. Does it end with `timed out`, `No route to host` or `Connection refused`?
      es: Ejecuta esto en tu equipo. ¿Termina con `timed out`, `No route to host` o `Connection refused`?
      pt: Execute isto no seu computador. Termina com `timed out`, `No route to host` ou `Connection refused`?
      sk: Spustite toto na svojom počítači. Končí to hlásením `timed out`, `No route to host` alebo `Connection refused`?
      fr: Lancez ceci sur votre ordinateur. Cela finit-il par `timed out`, `No route to host` ou `Connection refused` ?
      ja: 手元のPCで次を実行してください。最後に `timed out`、`No route to host`、`Connection refused` のどれかが出ますか？
    command: "{{ssh}} -v {{user}}@{{login_host}}"
    say:
      en: ssh does not reach the server. Check the host, the port and the VPN, or try another network. After many failed attempts your address may be blocked for a while, so wait and then try once.
      es: ssh no llega al servidor. Revisa el host, el puerto y la VPN, o prueba otra red. Tras muchos intentos fallidos tu dirección puede quedar bloqueada un rato, así que espera y prueba una sola vez.
      pt: O ssh não chega ao servidor. Confira o host, a porta e a VPN, ou tente outra rede. Após muitas tentativas falhas seu endereço pode ficar bloqueado por um tempo, então espere e tente uma só vez.
      sk: ssh sa k serveru nedostane. Skontrolujte adresu, port a VPN alebo skúste inú sieť. Po mnohých neúspešných pokusoch môže byť vaša adresa na čas zablokovaná, preto počkajte a skúste to raz.
      fr: ssh n'atteint pas le serveur. Vérifiez l'hôte, le port et le VPN, ou essayez un autre réseau. Après de nombreux échecs, votre adresse peut être bloquée un moment ; attendez, puis essayez une seule fois.
      ja: sshがサーバに届いていません。ホスト名、ポート、VPNを確認するか、別のネットワークを試してください。失敗を繰り返すと接続元が一時的に遮断されることがあるので、しばらく待ってから1回だけ試します。
    answer: connect-ssh
  - ask:
      en: Does ssh warn `REMOTE HOST IDENTIFICATION HAS CHANGED`?
      es: ¿Avisa ssh de `REMOTE HOST IDENTIFICATION HAS CHANGED`?
      pt: O ssh avisa `REMOTE HOST IDENTIFICATION HAS CHANGED`?
      sk: Hlási ssh `REMOTE HOST IDENTIFICATION HAS CHANGED`?
      fr: ssh affiche-t-il `REMOTE HOST IDENTIFICATION HAS CHANGED` ?
      ja: sshに `REMOTE HOST IDENTIFICATION HAS CHANGED` という警告が出ますか？
    say:
      en: The server's key is not the one your computer remembers. Confirm the new fingerprint with your centre before you remove the old one.
      es: La clave del servidor no es la que recuerda tu equipo. Confirma la nueva huella con tu centro antes de borrar la antigua.
      pt: A chave do servidor não é a que seu computador guardou. Confirme a nova impressão digital com seu centro antes de remover a antiga.
      sk: Kľúč servera nie je ten, ktorý si pamätá váš počítač. Kým starý odstránite, overte si nový odtlačok vo svojom centre.
      fr: La clé du serveur n'est pas celle que votre ordinateur connaît. Faites confirmer la nouvelle empreinte par votre centre avant de retirer l'ancienne.
      ja: サーバの鍵が、手元のPCに記録されたものと違います。古い記録を消す前に、新しいフィンガープリントをセンターに確認してください。
    answer: ssh-host-key-changed
  - ask:
      en: Does it ask for a password or a code, and then say `Permission denied`?
      es: ¿Pide una contraseña o un código y luego dice `Permission denied`?
      pt: Ele pede uma senha ou um código e depois diz `Permission denied`?
      sk: Pýta si heslo alebo kód a potom vypíše `Permission denied`?
      fr: Demande-t-il un mot de passe ou un code avant d'afficher `Permission denied` ?
      ja: パスワードやコードを求められた後に `Permission denied` と出ますか？
    say:
      en: Check that you log in as `{{user}}`, then the keyboard layout and any one-time code. The password or the account may have expired. Never type a password into this chat.
      es: Comprueba que entras como `{{user}}`, y luego la distribución del teclado y el código de un solo uso. La contraseña o la cuenta pueden haber caducado. Nunca escribas una contraseña en este chat.
      pt: Confira se você entra como `{{user}}`, depois o layout do teclado e o código de uso único. A senha ou a conta podem ter expirado. Nunca digite uma senha neste chat.
      sk: Overte, že sa prihlasujete ako `{{user}}`, potom rozloženie klávesnice a prípadný jednorazový kód. Heslu alebo účtu mohla vypršať platnosť. Do tohto rozhovoru heslo nikdy nepíšte.
      fr: Vérifiez que vous vous connectez en tant que `{{user}}`, puis la disposition du clavier et le code à usage unique. Le mot de passe ou le compte a pu expirer. Ne tapez jamais de mot de passe ici.
      ja: ユーザ名が `{{user}}` であること、キーボード配列、ワンタイムコードを確認してください。パスワードやアカウントの期限切れも考えられます。このチャットにはパスワードを入力しないでください。
    answer: password-change
  - ask:
      en: Does it say `Permission denied (publickey)` or `Too many authentication failures`?
      es: ¿Dice `Permission denied (publickey)` o `Too many authentication failures`?
      pt: Aparece `Permission denied (publickey)` ou `Too many authentication failures`?
      sk: Vypisuje `Permission denied (publickey)` alebo `Too many authentication failures`?
      fr: Affiche-t-il `Permission denied (publickey)` ou `Too many authentication failures` ?
      ja: メッセージは `Permission denied (publickey)` か `Too many authentication failures` ですか？
    say:
      en: The server accepted none of the keys offered. Name the right one with `-o IdentitiesOnly=yes -i <key-file>`, and check that its public half is registered.
      es: El servidor no aceptó ninguna de las claves ofrecidas. Indica la correcta con `-o IdentitiesOnly=yes -i <key-file>` y comprueba que su parte pública está registrada.
      pt: O servidor não aceitou nenhuma das chaves oferecidas. Indique a certa com `-o IdentitiesOnly=yes -i <key-file>` e confira se a parte pública está cadastrada.
      sk: Server neprijal žiadny z ponúknutých kľúčov. Správny zadajte cez `-o IdentitiesOnly=yes -i <key-file>` a overte, že jeho verejná časť je zaregistrovaná.
      fr: Le serveur n'a accepté aucune des clés proposées. Désignez la bonne avec `-o IdentitiesOnly=yes -i <key-file>` et vérifiez que sa partie publique est enregistrée.
      ja: 提示した鍵がどれも受け付けられていません。`-o IdentitiesOnly=yes -i <key-file>` で正しい鍵を指定し、その公開鍵が登録済みか確認してください。
    answer: ssh-keys
  - ask:
      en: Run this on the cluster. Does any line have a `w` in its 6th or 9th place?
      es: Ejecuta esto en el clúster. ¿Alguna línea tiene una `w` en la posición 6 o 9?
      pt: Execute isto no cluster. Alguma linha tem um `w` na 6ª ou na 9ª posição?
      sk: Spustite toto na klastri. Má niektorý riadok `w` na 6. alebo 9. mieste?
      fr: Lancez ceci sur le cluster. Une ligne a-t-elle un `w` en 6e ou 9e position ?
      ja: クラスタで次を実行してください。6文字目か9文字目が `w` の行はありますか？
    command: ls -ld ~ ~/.ssh ~/.ssh/authorized_keys
    say:
      en: sshd ignores your keys while others may write there. `chmod go-w ~ ~/.ssh ~/.ssh/authorized_keys` takes that right from them.
      es: sshd ignora tus claves mientras otros puedan escribir ahí. `chmod go-w ~ ~/.ssh ~/.ssh/authorized_keys` les quita ese permiso.
      pt: O sshd ignora suas chaves enquanto outros puderem escrever ali. `chmod go-w ~ ~/.ssh ~/.ssh/authorized_keys` tira essa permissão deles.
      sk: sshd vaše kľúče ignoruje, kým tam môžu zapisovať iní. `chmod go-w ~ ~/.ssh ~/.ssh/authorized_keys` im toto právo odoberie.
      fr: sshd ignore vos clés tant que d'autres peuvent écrire à ces endroits. `chmod go-w ~ ~/.ssh ~/.ssh/authorized_keys` leur retire ce droit.
      ja: 他人が書き込める状態では、sshdは鍵を無視します。`chmod go-w ~ ~/.ssh ~/.ssh/authorized_keys` でその権限を外せます。
    answer: ssh-keys
    confirmed_by: [home-permissions, ssh-permissions]
    checked_by: environment
  - ask:
      en: Does plain ssh work, while the web portal, VS Code or a graphical login fails?
      es: ¿Funciona ssh a secas, pero falla el portal web, VS Code o el acceso gráfico?
      pt: O ssh simples funciona, mas o portal web, o VS Code ou o login gráfico falham?
      sk: Funguje obyčajné ssh, ale webový portál, VS Code alebo grafické prihlásenie zlyháva?
      fr: Un simple ssh fonctionne-t-il, alors que le portail web, VS Code ou la session graphique échoue ?
      ja: 通常のsshでは入れるのに、Webポータル、VS Code、GUIのログインだけ失敗しますか？
    say:
      en: Those must write to your home directory, and fail when it is full. Free some space there.
      es: Esos necesitan escribir en tu home y fallan si está lleno. Libera algo de espacio.
      pt: Eles precisam gravar no seu home e falham quando ele está cheio. Libere algum espaço.
      sk: Tie musia zapisovať do domovského adresára a zlyhajú, keď je plný. Uvoľnite v ňom miesto.
      fr: Ils doivent écrire dans votre répertoire personnel et échouent s'il est plein. Libérez-y de la place.
      ja: これらはホームディレクトリへの書き込みが必要で、満杯だと失敗します。空きを作ってください。
    answer: free-disk-space
    confirmed_by: [quota-full, quota-grace-expired, filesystem-full]
    checked_by: quota
  - ask:
      en: Does it accept you, and then hang or close at once?
      es: ¿Te acepta y luego se queda colgado o se cierra enseguida?
      pt: Ele aceita você e depois trava ou fecha na hora?
      sk: Prijme vás a potom zamrzne alebo sa hneď ukončí?
      fr: Vous accepte-t-il, pour ensuite se figer ou se fermer aussitôt ?
      ja: 認証は通るのに、その後止まったり、すぐ切れたりしますか？
    say:
      en: Suspect a recent change to `~/.bashrc`, or slow storage. Ctrl+C may give you a prompt; otherwise support can set that file aside.
      es: Sospecha de un cambio reciente en `~/.bashrc` o de un almacenamiento lento. Ctrl+C puede darte un prompt; si no, soporte puede apartar ese archivo.
      pt: Suspeite de uma mudança recente no `~/.bashrc` ou de armazenamento lento. Ctrl+C pode liberar o prompt; senão, o suporte pode pôr esse arquivo de lado.
      sk: Príčinou býva nedávna zmena v `~/.bashrc` alebo pomalé úložisko. Ctrl+C vám môže sprístupniť príkazový riadok; inak môže podpora tento súbor odložiť.
      fr: Soupçonnez une modification récente de `~/.bashrc`, ou un stockage lent. Ctrl+C peut vous rendre l'invite ; sinon le support peut mettre ce fichier de côté.
      ja: 最近の `~/.bashrc` の変更か、ストレージの遅延が疑われます。Ctrl+Cでプロンプトが出ることがあります。出なければ、サポートにそのファイルを退避してもらえます。
    answer: filesystem-trouble
