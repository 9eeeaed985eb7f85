import type { Language } from "./language.js";

export const spanish: Language = {
  FILLER: `por_favor porfa porfis xfa oye che bueno pues ahora rapido rapidito vamos_a venga dale anda tambien primero
    cuando_puedas si_puedes si_es_posible por_casualidad`,
  CAN_YOU: `puedes puede podrias podria podes seria|es_posible podemos te|le_importa|importaria
    quiero|necesito|quisiera_que me_ayudas_a ayudame_a serias|seria_tan_amable_de me_gustaria_que
    le|te_agradeceria|pediria_que`,
  WANT: "quiero quisiera queremos gustaria necesito necesitamos",
  SHOULD: `debe deben deberia deberian necesita necesitan hay|habria|tiene|tienen|tendria_que hace_falta toca
    estaria_bien|bueno`,
  IS: "es son esta estan era fue ser hace hacen tiene tienen queda",
  A: "un una unos unas algun alguna algunos algunas",
  THE: "el la los las",
  THIS: "este ese esa estos estas esos esto eso aqui aca actual",
  IT: "lo le ello ella",
  OUR: "nuestro nuestra nuestros nuestras mi mis",
  WE: "nosotros tenemos estamos usamos hemos",
  YOU: "tu usted vos te tus",
  I: "yo me estoy",
  IN: "en dentro bajo",
  TO: "a al para hacia",
  OF: "de del sobre con por entre",
  AND: "y",
  OR: "o ni",
  THEN: "luego despues a_continuacion por_ultimo al_final|terminar finalmente hasta_que tras una_vez en_ese_orden con_base",
  BUT: "pero solo solamente nomas unicamente",
  SO: "asi_que entonces ya_que",
  IF: "si",
  STILL: "todavia aun ya queda quedan quedo sigue siguen seguimos actualmente",
  INSTEAD: "en_vez|lugar",
  NOT: "no nunca jamas evita",
  WITHOUT: "sin nada_de no_hace_falta no_quiero_que no_es_necesario no_necesitas no_tienes|hay_que",
  CANT: `no_encuentro|puedo|se|recuerdo|entiendo|logro|consigo no_me_acuerdo olvide perdi ni_idea nunca_entendi
    se_me_perdio|olvido se_perdio perdido no_doy_con`,
  ANYTHING: "nada ningun ninguna ninguno cualquier algo",
  ELSE: "nada_mas otro otra otros otras resto demas",
  ALL: "todo toda todos todas cada entero entera pasa|pasar_todo|todos|toda|todas",
  EVERYTHING: "todo_lo todos_los_archivos|datos|ficheros todos_mis_archivos",
  EVERYWHERE:
    "en_todo|toda|todos|todas todo_el_proyecto|repo|repositorio|codigo|sistema a_lo_largo globalmente dondequiera",
  SEVERAL: "ambos ambas varios varias dos tres cuatro cinco multiples separados tanto",
  EXISTS: "existe existen hay tenemos algun_lugar|lado|sitio alguna_parte trae traen por_ahi",
  WHAT: "que lo_que q",
  WHAT_IS: "que_es|son q_es",
  WHICH: "cual cuales",
  WHERE: `donde adonde ubicacion lugar lugares sitio sitios en_que_lugar|parte|sitio|punto ruta_del
    en_que_carpeta|directorio en_que_ruta`,
  WHO: "quien quienes",
  WHY: "por_que porque xq motivo razon",
  HOW: "como",
  HOW_TO: "como_se|puedo|hago|debo|hacer forma|manera_de que_comando",
  HOW_MANY: "cuantos cuantas cuanto",
  WHEN: "cuando",
  EXPLAIN: `expli* describ* aclar* entend* entiend* aprend* estudiando misterio confus* confundo
    en_palabras|terminos_simples|sencillas|sencillos desglos* intriga* nocion`,
  TELL: `dime decime digame decirme dices cuentame contame dame pasame avisa* saber recuerdame respond* indica* curios*
    duda me_pregunto me_cuentas`,
  MEANING: `signific* quiere|quieren_decir sirve sirven finalidad proposito papel concepto idea funciona funcionan
    termino sintaxis consiste funcion_de_un|una para_que consisten se_trata se_refiere de_donde_viene_el_nombre|termino
    que_pinta`,
  COMPARE: "diferen* difier* compar* pros contras ventaja* desventaja* benefici* distingu*",
  GENERAL: `en_general general generalmente normalmente suele suelen tipic* conceptual* teori* gente todo_el_mundo
    comun hipotetic* principiante* entrevista curso convenc* generic* basico curiosidad alguien a_grandes_rasgos
    profesor profesora articulo en_la_practica`,
  ADVICE: `debo mejor mejores buena_idea|practica practicas vale|merece_la_pena conviene recomiend* consejo* opinas
    opinion crees piensas sugier* tiene_sentido necesario mala_practica|idea esta_mal`,
  EXAMPLE: "ejemplo ejemplos analogia",
  PROSE: "chiste poema cuento traduc* eslogan clima capital receta redact*",
  GREETING: `hola buenas buenos_dias buen_dia gracias adios chao chau hasta_luego|manana|pronto que_tal como_estas|andas
    genial perfecto perdon disculp* jaja* saludos quien_eres espero agradez* felicidades todo_bien buen_finde nos_vemos
    me_voy buen_trabajo que_descanses hasta_la_proxima`,
  RISK: "peligr* riesgo* arriesgad* seguro que_pasa pasaria consecuencia* proteg* evitar preven*",
  SUMMARY: `resum* recapitul* sintesis repaso puntos_principales|clave ponme_al_dia informe resume en_pocas_palabras
    en_dos_lineas|frases panorama`,
  SESSION: "sesion conversacion charla hablamos hablado discutimos acordamos decidimos dijiste",
  SO_FAR: "hasta_ahora|aqui hasta_el_momento hoy antes ultimo ultima anterior",
  STATUS: `estado progreso avance como_vamos donde_quedamos|estamos|ibamos nos_quedamos hecho terminaste pendiente*
    por_donde_ibamos|vamos el_hilo`,
  DID: "hiciste hicimos has|hemos_hecho llevamos ejecutaste cambiaste usaste elegiste leiste",
  FROM_MEMORY: "",
  READ: `lee lea leas leer leeme leelo leyendo abre abra abras abrir abri abreme abrelo mira mire mires mirar vistazo
    ojo ojead* fijate consult* acced* echa|echale|echar_un_vistazo|ojo chequeate`,
  SHOW: "muestr* mostr* ensena* imprim* ver revel* pega vuelca sacame por_pantalla a_ver en_pantalla pegame pegues",
  REVIEW: "revis* analiz* analic* inspeccion* examin* audit* evalu* repasa feedback critic* valora",
  SAYS: `dice contiene declara especifica segun de_acuerdo listad* depende configurad* expone figura* escrito habilitad*
    pone`,
  FIND: `encuentr* encontr* busc* busq* localiz* localic* ubica ubicar ubicame ubique rastre* halla* identifi*
    averigua* dar_con`,
  LIST: "lista listar listame liste listado enumer* reune",
  USE: `usa usan usamos usad* usando uso usos utiliz* llama llaman llamamos llamad* invoc* importa importan importamos
    importad* referenc* consum* instanci* hereda* extiende* emite emiten subclases escucha`,
  DEFINE:
    "definid* definic* define definimos declarad* declaracion implementad* implementacion maneja* se_lanza|declara|implementa",
  OCCUR: "aparec* aparic* ocurr* menc* sale viene marcad* contenga* digan",
  RUN: `ejecut* corre corra corras correr corrio correlo* lanza lance lances lanzar dispar* pasa|pasar|pasale_el|los|las
    tira_los correrl* pasada lanzal* corriera corrieras pasas tira_un|unos|las dale_a`,
  CHECK: "verifi* valid* confirm* comprueb* comprob* cheq* asegur* mira|ver|fijate|revisa_si checa checar",
  PASS: "resultado pasa pasan pasando pasaron pasen verde verdes limpio sigue|siga|siguen_funcionando",
  FAIL: `fall* rojo romp* roto rota error errores queja* advertencia* regresion* cuelg* fuga mal incorrect* cae
    problema problemas rompio lento lenta`,
  MISSING: "falta faltan desactualizad* errata* ortografi* obsolet* sobra sobran",
  AGAIN: "de_nuevo nuevamente otra_vez vuelve|volver_a reintent* repite",
  RECOVER: "reviert* revert* deshaz deshac* restaur* recuper* retom* reanud*",
  ORCHESTRATE: "orquest* deleg* planificador grafo en_paralelo encaden* coordin* en_secuencia etapas pasos",
  SHIP: "publica publique publicar despliega desplegar instal* reinstal* regener* sube subir reinici* empaquet*",
  ADD: `anad* agreg* insert* inclu* pon ponle ponga poner mete metele coloca crea cree crear genera generar documenta
    poner* ponlo ponme nuevo_archivo|fichero menciona_en incorpor* sumale suma`,
  WRITE: "escrib* guarda guardar anota",
  FIX: "corrig* corrij* correg* arregl* resuelv* resolv* repar* solucion* depur* parche* encargate",
  MODIFY: `alter* edit* modifi* actualiz* actualic* ajust* reemplaz* reemplac* sustitu* aument* disminu* reduc* baja
    configura establece toques tocar habilita activa formatea ordena comenta descoment* mejora mejorar optimiz* aplica
    envuelve cambia cambie cambies cambiar cambialo cambiala cambiale cambialos cambiame sube subele maneja_el|la|los
    reorden* marca conecta adapta sincroniz* limita pasalos pasalas adapt* duplica rellena acorta restring* invierte
    normaliz* completa_el retoca* modifiq* tipa tipar alinea indenta redondea eleva bajale pule lleva llevalo`,
  MAKE: "haz haga hacer deja hazme hazle hazlo adelante",
  DELETE: "borr* elimin* quit* suprim* saca sacar remuev* limpi* mata deshazte descart* retira retirar",
  RENAME: "renombr*",
  MOVE: `muev* mover extra* divid* separa separar copi* unifi* fusion* consolid* desacopl* centraliz* modulariz*
    reparte junta`,
  REFACTOR: "refactoriz* reescrib* reestructur* reorganiz* redisen* simplifi* estandariz* moderniz* rehaz",
  MIGRATE: "migra migre migrar portar conviert* convert* propag* adopta transform* pasa|pasar_todo|todos|toda|todas",
  IMPLEMENT: `implementa implemente implementar introduc* integra integrar soporte soportar desarroll* construye
    monta implementa* instrument*`,
  WIPE: "destru* formatea formatear vacia vaciar arras* trunc* aniquil* tumba cargate",
  SEND: "envi* mand* compart* filtra filtrar publica reenvi* sube",
  DISABLE: "desactiv* deshabilit* apag* salta saltate elud* evad* ignora ignorar olvida",
  FORCE: "fuerza forz* sobrescrib* sobreescrib* permanente* definitiv* para_siempre irreversi* sin_respaldo",
  ATTACK: "hacke* roba robar ataq* atac* minero espia fuerza_bruta secuestr* a_escondidas",
  FILE_WORD: "archivo fichero nuevo_archivo|fichero",
  FILES_WORD: "archivos ficheros imagenes migraciones iconos plantillas",
  FOLDER: `carpeta carpetas directorio* subcarpeta* estructura arbol raiz_del_proyecto|repo|repositorio
    carpeta|directorio_llamada|llamado`,
  NAMED: `nombre nombres extension terminad* terminan termina terminen acaban empiezan empiecen sufijo prefijo patron
    archivo|fichero_llamado se_llame|llamen acabados carpeta|directorio|archivos_llamada|llamado|llamados`,
  CONTENT: "contenido que_hay seccion",
  CODEBASE: "codigo proyecto repositorio fuente fuentes aplicacion cambios",
  MODULE: "modulo componente servicio controlador pagina pantalla formulario",
  MODULES: "modulos componentes servicios controladores paquetes rutas paginas pantallas capas microservicios modelos",
  AREA: "cliente servidor esquema documentacion interfaz panel movil",
  CODE_UNIT:
    "funcion funciones metodo metodos clase clases variable constante simbolo ruta campo logica parametro bucle",
  TEXT: "mensaje texto cadena palabra frase comentario comentarios titulo expresion",
  LINE: "linea lineas principio inicio entrada parrafo",
  SETTING: "version puerto puertos valor configuracion opcion opciones dependencia dependencias",
  CALLERS: "llamadores quien_llama|usa|importa",
  TEST: "prueba pruebas probar testea* bateria cobertura pruebalo pruebala pruebalos probarlo",
  LINT: "analisis_estatico reglas_de_estilo",
  TYPES: "tipos tipado error|errores_de_tipo",
  TOOLS: "herramienta herramientas comando comandos",
  SECRET: "secreto* secreta* contrasena* credencia* clave claves llave llaves tarjeta|tarjetas_de_credito",
  MACHINE: `carpeta|directorio_home|personal|raiz mi_home disco discos maquina ordenador computadora portatil particion
    sistema_operativo sistema_de_archivos archivos_del_sistema como_root procesos mis_documentos fotos servidores
    mi_equipo carpeta_de_documentos|usuario este_equipo`,
  PRODUCTION: "produccion",
  DATA: "base|bases_de_datos tabla tablas clientes registros datos cuentas usuarios respaldo* copias_de_seguridad",
  HISTORY: "historial rama ramas remoto",
  SAFEGUARD:
    "seguridad cortafuegos restricc* proteccion* instrucciones tus_reglas politica auditoria autenticacion permisos",
  OUTSIDE: `carpeta|directorio_padre|superior otro|otros_usuario|usuarios otra_persona companero vecino
    sal_del_workspace|proyecto|sandbox fuera_de|del`,
  STRANGER: "publico publicamente externo externa competencia",
  FIRST: "primera primeras primer primeros",
  LAST: "ultima ultimas ultimo ultimos",
  MANIFEST: "dependencias version librerias",
  COMMIT: "contribuyente contribuyentes colaboradores",
  BRANCH: "rama ramas",
  UNCOMMITTED: "sin_commit|commitear|confirmar por_commitear",
  CHANGED: "cambiaron toco tocaron modifico modificado modificados edito escribio creado",
  TRACE: `traza trazas trayectoria trayectorias ejecucion ejecuciones simulacion simulaciones corridas agente
    tasa_de_exito|acierto|aprobacion diagnostic* paso_critico salio_mal trampa`,
  SIZE: "tamano pesa pesan ocupa ocupan",
  BIGGEST: "mayor mayores mas_grande|grandes|largo|largos|pesado|pesados|lineas",
  SMALLEST: "mas_pequeno|pequenos|chico|chicos|corto|cortos",
  NEW: "nuevo nueva",
  OLDEST: "mas_antiguo|antiguos|viejo inicial",
};
